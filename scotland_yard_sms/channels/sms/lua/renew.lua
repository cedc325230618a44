-- Extends the leases on a worker's attempts, which are given as pairs of phone and id.

for index = 2, #ARGV, 2 do
  if is_out(ARGV[index], ARGV[index + 1]) then
    redis.call('ZADD', 'post:leases', now + ARGV[1], ARGV[index])
  end
end
