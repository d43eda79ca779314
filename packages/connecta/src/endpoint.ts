import { whenTest } from "@internal/helpers";
import { PoolConfigError, poolEndpoint } from "@toolpool/connections";
import type { DynamicContext } from "eve/connections";
import { type ConnectaEndpointOptions, invalidOption, type SharedOptions } from "./options.ts";

/**
 * `<url>/agent/<pool>`, or `url` without a pool. Like eve, it takes any http(s) URL.
 *
 * @example
 * connectaEndpoint({ url: "https://tools.example.com", pool: "support" });
 * // "https://tools.example.com/agent/support"
 */
export function connectaEndpoint({ url, pool }: ConnectaEndpointOptions = {}): string {
  return poolEndpoint({ url: baseUrl(url), pool, allowInsecureHttp: true });
}

export function baseUrl(given: string | undefined): string {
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

/**
 * Gives the endpoint that guidance or a skill comes from before one model call, or `undefined` to
 * leave it out. A selector that fails, fails the turn.
 */
export function endpointChooser({
  url,
  pool,
  when,
}: SharedOptions): (ctx: DynamicContext) => Promise<string | undefined> {
  const isWanted = whenTest(when, invalidOption);
  return async (ctx) => {
    if (!(await isWanted(ctx))) return undefined;
    if (typeof pool !== "function") return fixedEndpoint(url, pool);
    // A selector that returns nothing must not reach the server's base URL, as no `pool` would.
    const selected: string | undefined = await pool(ctx);
    if (selected !== undefined) return connectaEndpoint({ url, pool: selected });
    throw new PoolConfigError(
      "invalid_pool",
      "The pool selector returned no pool name. Return one.",
    );
  };
}

/** Under Connecta's helper, an app whose guidance is misconfigured still runs. */
function fixedEndpoint(url: string | undefined, pool: string | undefined): string | undefined {
  try {
    return connectaEndpoint({ url, pool });
  } catch (error) {
    console.warn(`[toolpool] No guidance was added. ${String(error)}`);
    return undefined;
  }
}
