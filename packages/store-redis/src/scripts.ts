/**
 * KEYS: the result, a sorted set of results by expiry, and a hash of their sizes.
 * ARGV: its bytes, its lifetime in ms, and the bound on all results.
 */
export const PUT_RESULT = `
local result, byExpiry, sizes = KEYS[1], KEYS[2], KEYS[3]
local time = redis.call("TIME")
local now = time[1] * 1000 + time[2] / 1000
local function drop(key)
  redis.call("HINCRBY", sizes, "total", string.format("%d", 0 - (redis.call("HGET", sizes, key) or 0)))
  redis.call("HDEL", sizes, key)
  redis.call("ZREM", byExpiry, key)
  redis.call("UNLINK", key)
end
drop(result)
while true do
  local first = redis.call("ZRANGE", byExpiry, 0, 0, "WITHSCORES")
  if #first == 0 then break end
  local fits = redis.call("HGET", sizes, "total") + #ARGV[1] <= tonumber(ARGV[3])
  if fits and tonumber(first[2]) > now then break end
  drop(first[1])
end
redis.call("SET", result, ARGV[1], "PX", ARGV[2])
redis.call("ZADD", byExpiry, string.format("%.3f", now + ARGV[2]), result)
redis.call("HSET", sizes, result, #ARGV[1])
redis.call("HINCRBY", sizes, "total", #ARGV[1])`;

/** KEYS: the result. ARGV: the first and last byte. */
export const READ_RESULT = `
if redis.call("EXISTS", KEYS[1]) == 0 then return {} end
return { redis.call("STRLEN", KEYS[1]), redis.call("GETRANGE", KEYS[1], ARGV[1], ARGV[2]) }`;

/** KEYS: the counter. ARGV: its window in ms. */
export const COUNT = `
local count = redis.call("INCR", KEYS[1])
if count == 1 then redis.call("PEXPIRE", KEYS[1], ARGV[1]) end
return { count, redis.call("PTTL", KEYS[1]) }`;
