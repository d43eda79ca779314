import { isHttpsOrLoopback } from "@internal/helpers";
import { PoolConfigError } from "./errors.ts";

export interface PoolEndpointOptions {
  /** The pool server's base URL, or any MCP endpoint without `pool`. Default `TOOLPOOL_URL`. */
  readonly url?: string;
  /** The pool's name, of `a-z`, `0-9`, `_` and `-`. */
  readonly pool?: string;
  /** Permits plain http off loopback, where the token travels unencrypted. */
  readonly allowInsecureHttp?: boolean;
}

const POOL_NAME = /^[a-z0-9_-]+$/;

/**
 * `<url>/agent/<pool>`, or `url` as it is without a pool.
 *
 * @example
 * poolEndpoint({ url: "https://pools.example.com", pool: "assistant" });
 * // "https://pools.example.com/agent/assistant"
 */
export function poolEndpoint(options: PoolEndpointOptions = {}): string {
  const pool = options.pool === undefined ? undefined : checkPoolName(options.pool, '"pool" is');
  const source = options.url === undefined ? "TOOLPOOL_URL" : '"url"';
  const base = (options.url ?? process.env.TOOLPOOL_URL ?? "").trim();
  if (base === "") {
    throw new PoolConfigError(
      "missing_url",
      'The pool server\'s URL is missing. Set TOOLPOOL_URL, for "eve build" as well as at run time, or pass "url".',
    );
  }

  // No message repeats the value: a token is easily pasted into the wrong variable.
  const url = URL.parse(base);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new PoolConfigError(
      "invalid_url",
      `${source} must be an http(s) URL with no user name or password, such as https://pools.example.com.`,
    );
  }
  if (!isHttpsOrLoopback(url) && options.allowInsecureHttp !== true) {
    throw new PoolConfigError(
      "insecure_url",
      `${source} would send the token to ${url.host} over plain http. Use https, or pass "allowInsecureHttp: true" on a network that you trust.`,
    );
  }

  if (pool === undefined) return base;
  url.pathname = `${url.pathname.replace(/\/+$/, "")}/agent/${pool}`;
  url.hash = "";
  return url.href;
}

export function checkPoolName(name: unknown, subject: string): string {
  if (typeof name === "string" && POOL_NAME.test(name)) return name;
  const shown = typeof name === "string" ? JSON.stringify(name.slice(0, 64)) : typeof name;
  throw new PoolConfigError(
    "invalid_pool",
    `${subject} ${name === null ? "null" : shown}, which is not a pool name. Use only a-z, 0-9, "_" and "-".`,
  );
}
