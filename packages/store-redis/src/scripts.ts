/** KEYS: the result. ARGV: the first and last byte. */
export const READ_RESULT = `
if redis.call("EXISTS", KEYS[1]) == 0 then return {} end
return { redis.call("STRLEN", KEYS[1]), redis.call("GETRANGE", KEYS[1], ARGV[1], ARGV[2]) }`;

/** KEYS: the counter. ARGV: its window in ms. */
export const COUNT = `
local count = redis.call("INCR", KEYS[1])
if count == 1 then redis.call("PEXPIRE", KEYS[1], ARGV[1]) end
return { count, redis.call("PTTL", KEYS[1]) }`;
