-- Twilio has asked a number to send less, so it rests.

local number, rest_ms = ARGV[1], tonumber(ARGV[2])
local free = tonumber(redis.call('ZSCORE', 'post:pace', number)) or 0
redis.call('ZADD', 'post:pace', math.max(free, now + rest_ms), number)
