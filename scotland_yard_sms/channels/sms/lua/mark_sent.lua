-- Twilio has dealt with an attempt, so its messages leave the outbox, whoever holds the lease by now.

local id, sid, is_final = ARGV[1], ARGV[2], ARGV[3] == '1'
local found = redis.call('GET', receipt(id))
if not found then return end
local attempt = cjson.decode(found)

leave_line(attempt.phone)
for _, rank in ipairs(attempt.ranks) do discard(attempt.phone, rank) end
join_line(attempt.phone)

if sid ~= '' then
  local sids = 'post:sids:' .. attempt.phone
  redis.call('LREM', sids, 0, sid)
  redis.call('LPUSH', sids, sid)
  redis.call('LTRIM', sids, 0, SIDS_KEPT - 1)
  redis.call('EXPIRE', sids, DAY)
end

-- With the receipt gone, no later status finds anything to change.
if is_final then redis.call('DEL', receipt(id)) end
