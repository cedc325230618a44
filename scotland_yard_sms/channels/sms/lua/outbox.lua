-- What every script starts with. The keys are described in docs/delivery.md.

local DAY = 86400
local BAND = 1e12 -- a score is urgency * BAND, plus a position within that urgency
local SIDS_KEPT = 30
local SAFETY, CLUE, NOTICE, CHAT = 0, 1, 2, 4 -- as in games/messages.py

local time = redis.call('TIME') -- one clock for all workers
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function outbox(phone) return 'post:box:' .. phone end
local function line(number) return 'post:line:' .. number end
local function receipt(id) return 'post:receipt:' .. id end

local function message_at(phone, index)
  local found = redis.call('ZRANGE', outbox(phone), index, index)[1]
  return found and cjson.decode(found)
end

local function discard(phone, rank)
  redis.call('ZREMRANGEBYSCORE', outbox(phone), rank, rank)
end

-- Partner chat stands in line with notices, or one game's notices could starve another's directions.
local function band(message) return message.urgency == CHAT and NOTICE or message.urgency end

-- Equal scores are sorted by member, so the rank in front makes that first come, first served.
local function ticket(message) return string.format('%013d', message.rank) .. message.phone end
local function phone_on(a_ticket) return string.sub(a_ticket, 14) end

-- A phone stands in line by its first message, unless it is leased. So leave, change, and rejoin.
local function leave_line(phone)
  local first = message_at(phone, 0)
  if first then redis.call('ZREM', line(first.number), ticket(first)) end
end

local function join_line(phone)
  if redis.call('ZSCORE', 'post:leases', phone) then return end
  local first = message_at(phone, 0)
  if first then
    redis.call('ZADD', line(first.number), band(first) * BAND + first.turn, ticket(first))
    redis.call('ZADD', 'post:pace', 'NX', 0, first.number)
  else
    redis.call('HDEL', 'post:tries', phone)
  end
end

local function attempt_out(phone)
  local found = redis.call('HGET', 'post:out', phone)
  return found and cjson.decode(found)
end

local function is_out(phone, id)
  local attempt = attempt_out(phone)
  return attempt and attempt.id == id
end
