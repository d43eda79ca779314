import { connect } from "./connection.ts";
import { PUT_RESULT } from "./put-result.ts";
import { COUNT, READ_RESULT } from "./scripts.ts";

export interface RedisStoreOptions {
  /** `redis://` or `rediss://`, with any user, password and database. */
  readonly url: string;
  /** Replicas share state when their prefixes are equal. Default: `toolpool`. */
  readonly prefix?: string | undefined;
  /** The bound on all paged results. Default: 256 MiB. */
  readonly maxStoredBytes?: number;
  /** Told when the connection fails, or fails in a new way. It is retried by itself. */
  readonly onOutage?: (reason: string) => void;
}

/** The `Store` of `@toolpool/server`, which documents each method. */
export interface RedisStore {
  putResult(
    key: string,
    bytes: Uint8Array,
    ttlMs: number,
    owner?: { readonly agent?: string; readonly person?: string | undefined },
  ): Promise<void>;
  readResult(
    key: string,
    offset: number,
    length: number,
  ): Promise<{ bytes: Buffer; totalBytes: number } | undefined>;
  get(key: string): Promise<string | undefined>;
  set(key: string, value: string, ttlMs: number): Promise<void>;
  setIfAbsent(key: string, value: string, ttlMs: number): Promise<boolean>;
  delete(key: string): Promise<void>;
  count(key: string, windowMs: number): Promise<{ count: number; endsInMs: number }>;
  usage(): Promise<{ resultBytes: number }>;
  close(): Promise<void>;
}

/** In every key. Later releases must read what is stored under it. */
const FORMAT = "v1";

/**
 * A store on Redis or Valkey, through which replicas of the pool server share their state.
 *
 * @example
 * createPoolServer(config, { store: redisStore({ url: "redis://127.0.0.1:6379" }) });
 */
export function redisStore(options: RedisStoreOptions): RedisStore {
  const {
    url,
    prefix = "toolpool",
    maxStoredBytes = 256 * 1024 ** 2,
    onOutage = () => {},
  } = options;
  // Not left to the client, whose error would quote the password.
  if (!/^rediss?:$/.test(URL.parse(url)?.protocol ?? "")) {
    throw new TypeError('"url" must be a redis:// or rediss:// URL.');
  }
  const redis = connect(url, onOutage);
  const named = (...parts: string[]) => [prefix, FORMAT, ...parts].join(":");
  const run = <Reply>(script: string, keys: string[], ...args: (string | Buffer)[]) =>
    redis.send<Reply>("EVAL", script, String(keys.length), ...keys, ...args);

  return {
    async putResult(key, bytes, ttlMs, { agent = "", person = "" } = {}) {
      if (bytes.length > maxStoredBytes) throw new RangeError("it is over limits.maxStoredBytes");
      const keys = [named("result", key), named("result-expiries"), named("result-sizes")];
      const facts = [String(ttlMs), String(maxStoredBytes), agent, person, named("result-share-")];
      if (await run<number>(PUT_RESULT, keys, Buffer.from(bytes), ...facts)) return;
      throw new RangeError("it is over half of limits.maxStoredBytes, and others need that room");
    },
    async readResult(key, offset, length) {
      const range = [String(offset), String(offset + length - 1)];
      const found = await run<[number, Buffer] | []>(READ_RESULT, [named("result", key)], ...range);
      return found.length === 0 ? undefined : { totalBytes: found[0], bytes: found[1] };
    },
    get: async (key) => (await redis.send<Buffer | null>("GET", named("value", key)))?.toString(),
    async set(key, value, ttlMs) {
      await redis.send("SET", named("value", key), value, "PX", String(ttlMs));
    },
    setIfAbsent: async (key, value, ttlMs) =>
      (await redis.send("SET", named("value", key), value, "PX", String(ttlMs), "NX")) !== null,
    async delete(key) {
      await redis.send("DEL", named("value", key));
    },
    async count(key, windowMs) {
      const [count, endsInMs] = await run<[number, number]>(
        COUNT,
        [named("count", key)],
        String(windowMs),
      );
      return { count, endsInMs };
    },
    async usage() {
      const total = await redis.send<Buffer | null>("HGET", named("result-sizes"), "total");
      return { resultBytes: Number(total?.toString() ?? 0) };
    },
    close: async () => redis.close(),
  };
}
