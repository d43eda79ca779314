import { PoolConfigError, poolEndpoint } from "@toolpool/connections";
import type { DynamicContext } from "eve/connections";
import type { ConnectaEndpointOptions, ConnectaPoolSelector } from "./options.ts";

/** `<url>/agent/<pool>`, or `url` without a pool. Like eve, it takes any http(s) URL. */
export function connectaEndpoint({ url, pool }: ConnectaEndpointOptions = {}): string {
  return poolEndpoint({ url: baseUrl(url), pool, allowInsecureHttp: true });
}

function baseUrl(given: string | undefined): string {
  const text = (given ?? process.env.CONNECTA_URL ?? "").trim();
  if (text === "") {
    throw new PoolConfigError(
      "missing_url",
      'The server\'s URL is missing. Set CONNECTA_URL, for "eve build" as well as at run time, or pass "url".',
    );
  }
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new PoolConfigError(
      "invalid_url",
      `${given === undefined ? "CONNECTA_URL" : '"url"'} must be an http(s) URL, such as https://connecta.example.com.`,
    );
  }
  // eve accepts a user name and password, but fetch then refuses them in an error that quotes them.
  if (!url.username && !url.password) return text;
  return Object.assign(url, { username: "", password: "" }).href;
}

/** A selector that returns nothing must not reach the server's base URL, as no `pool` would. */
export async function selectPool(
  selector: ConnectaPoolSelector,
  ctx: DynamicContext,
): Promise<string> {
  const pool: string | undefined = await selector(ctx);
  if (pool !== undefined) return pool;
  throw new PoolConfigError("invalid_pool", "The pool selector returned no pool name. Return one.");
}
