import {
  cleanToken,
  isHttpsOrLoopback,
  isOtherThanPoolServer,
  isSendableToken,
} from "@internal/helpers";
import { findConfig } from "../find-config.ts";
import type { OutputOptions } from "../output.ts";
import { Problem } from "./problem.ts";

export interface TargetOptions extends OutputOptions {
  readonly config?: string;
  readonly url?: string;
  readonly pool?: string;
  readonly state?: string;
  readonly tokenEnv: string;
  readonly allowInsecureHttp?: boolean;
  /** In seconds. */
  readonly timeout: number;
}

/** An MCP endpoint, on the network or in this process. */
export interface McpEndpoint {
  readonly url: URL;
  readonly token: string | undefined;
  readonly fetch: (request: Request) => Promise<Response>;
  readonly timeoutMs: number;
  /** Set where sessions end with the command, so that the pool takes that for no loss. */
  readonly conversation?: string;
}

/** The config to look at, or `undefined` for a live endpoint. */
export function chooseConfig({ config, url }: TargetOptions): string | undefined {
  if (config !== undefined || url !== undefined || process.env.TOOLPOOL_URL?.trim()) return config;
  return findConfig("Give --config or --url, or set TOOLPOOL_URL");
}

/** The URL that an agent with these settings would use. */
export function endpointUrl({ url: given, pool }: Pick<TargetOptions, "url" | "pool">): URL {
  const url = URL.parse(given ?? process.env.TOOLPOOL_URL ?? "");
  // No message repeats the value: a token is easily pasted into the wrong place.
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new Problem(
      "url",
      `${given === undefined ? "TOOLPOOL_URL" : "--url"} is not an http(s) URL, or has a user name or password in it.`,
      "Write it like https://pools.example.com.",
    );
  }
  if (pool) url.pathname = `${url.pathname.replace(/\/+$/, "")}/agent/${pool}`;
  return url;
}

export function readToken({ tokenEnv, url }: TargetOptions): string | undefined {
  if (tokenEnv === "TOOLPOOL_TOKEN" && url !== undefined && isOtherThanPoolServer(url))
    return undefined;
  const token = cleanToken(process.env[tokenEnv] ?? "");
  if (token === "") return undefined;
  if (isSendableToken(token)) return token;
  throw new Problem(
    "credential",
    `The token in ${tokenEnv} has a line break, a space or a non-ASCII character inside.`,
    "Copy it again as one line.",
  );
}

export function liveTarget(url: URL, options: TargetOptions): McpEndpoint {
  const token = readToken(options);
  const isExposed = !isHttpsOrLoopback(url);
  if (token && isExposed && !options.allowInsecureHttp) {
    throw new Problem(
      "credential",
      `The token would go to ${url.host} over plain http.`,
      "Use https, or add --allow-insecure-http on a network that you trust.",
    );
  }
  return { url, token, fetch, timeoutMs: options.timeout * 1000 };
}

export function bearer(token: string | undefined): Record<string, string> {
  return token ? { authorization: `Bearer ${token}` } : {};
}
