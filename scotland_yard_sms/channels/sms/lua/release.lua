-- Ends a lease. Whatever is left in the outbox rejoins the line, after a rest if the send failed.

local phone, id, rest_ms = ARGV[1], ARGV[2], tonumber(ARGV[3])
if not is_out(phone, id) then return end
redis.call('HDEL', 'post:out', phone)
if rest_ms > 0 then
  redis.call('HINCRBY', 'post:tries', phone, 1)
  redis.call('ZADD', 'post:leases', now + rest_ms, phone)
else
  redis.call('HDEL', 'post:tries', phone)
  redis.call('ZREM', 'post:leases', phone)
  join_line(phone)
end
