/**
 * KEYS: the result, a sorted set of results by expiry, and a hash of their sizes.
 * ARGV: its bytes, its lifetime in ms, the bound on all results, its agent, its person, and the
 * start of the names of the keys that say who holds how much. Those keys can be rebuilt, so a
 * release that does not know them can share the store.
 *
 * It gives 0 for a result that takes over half of the room and would push out another asker's.
 */
export const PUT_RESULT = `
local result, byExpiry, sizes = KEYS[1], KEYS[2], KEYS[3]
local size, max, agent, person, base = #ARGV[1], tonumber(ARGV[3]), ARGV[4], ARGV[5], ARGV[6]
local owners, agents = base .. "owners", base .. "agents"
local time = redis.call("TIME")
local now = time[1] * 1000 + time[2] / 1000

local function peopleOf(a) return base .. "people:" .. a end
local function orderOf(a, p) return base .. "order:" .. #a .. ":" .. a .. p end
local function total() return tonumber(redis.call("HGET", sizes, "total") or 0) end
local function weigh(a, p, bytes)
  for set, member in pairs({ [agents] = a, [peopleOf(a)] = p }) do
    if tonumber(redis.call("ZINCRBY", set, bytes, member)) <= 0 then redis.call("ZREM", set, member) end
  end
end
local function own(key, a, p, bytes)
  redis.call("HSET", owners, key, cjson.encode({ a, p, bytes }))
  local last = redis.call("ZRANGE", orderOf(a, p), -1, -1, "WITHSCORES")[2] or 0
  redis.call("ZADD", orderOf(a, p), last + 1, key)
  weigh(a, p, bytes)
end
local function drop(key)
  local owner = redis.call("HGET", owners, key)
  if owner then
    local a, p, bytes = unpack(cjson.decode(owner))
    redis.call("HDEL", owners, key)
    redis.call("ZREM", orderOf(a, p), key)
    weigh(a, p, 0 - bytes)
  end
  redis.call("HINCRBY", sizes, "total", string.format("%d", 0 - (redis.call("HGET", sizes, key) or 0)))
  redis.call("HDEL", sizes, key)
  redis.call("ZREM", byExpiry, key)
  redis.call("UNLINK", key)
end
-- The heaviest member of a set, with the new result added to the weight of its owner.
local function heaviest(set, newOwner)
  local top = redis.call("ZRANGE", set, -1, -1, "WITHSCORES")
  local held = newOwner and redis.call("ZSCORE", set, newOwner)
  return held and held + size >= tonumber(top[2]) and newOwner or top[1]
end

-- Drop an earlier copy, and what has expired.
drop(result)
for _, key in ipairs(redis.call("ZRANGEBYSCORE", byExpiry, "-inf", string.format("%.3f", now))) do drop(key) end
-- Results that an older release stored have no owner yet.
if redis.call("HLEN", owners) < redis.call("ZCARD", byExpiry) then
  for _, key in ipairs(redis.call("ZRANGE", byExpiry, 0, -1)) do
    if redis.call("HEXISTS", owners, key) == 0 then own(key, "", "", tonumber(redis.call("HGET", sizes, key) or 0)) end
  end
end
local others = total() - (redis.call("ZSCORE", peopleOf(agent), person) or 0)
if size * 2 > max and others + size > max then return 0 end
-- Make room: the heaviest person of the heaviest agent loses their oldest result.
while total() + size > max do
  local a = heaviest(agents, agent)
  local p = a and heaviest(peopleOf(a), a == agent and person)
  local oldest = redis.call("ZRANGE", p and orderOf(a, p) or byExpiry, 0, 0)[1]
  if not oldest then break end
  drop(oldest)
end
redis.call("SET", result, ARGV[1], "PX", ARGV[2])
redis.call("ZADD", byExpiry, string.format("%.3f", now + ARGV[2]), result)
redis.call("HSET", sizes, result, size)
redis.call("HINCRBY", sizes, "total", size)
own(result, agent, person, size)
return 1`;
