import { DiscoveryError } from "@internal/mcp";

type HeaderMap = Readonly<Record<string, string>>;

export interface FetchInstructionsOptions {
  /** The MCP endpoint, spoken to over Streamable HTTP. */
  readonly url: string | URL;
  /** Gives the bearer token. Called with no arguments, once for every request. */
  readonly getToken?: () => string | Promise<string>;
  /** Called after a 401, so that the next `getToken` call can give a fresh token. */
  readonly evictToken?: () => void | Promise<void>;
  /** Extra headers for every request. */
  readonly headers?: HeaderMap | (() => HeaderMap | Promise<HeaderMap>);
  /** Sends each request in place of the global `fetch`. */
  readonly fetch?: typeof fetch;
  /** The name that the endpoint sees in `clientInfo`. Default `"toolpool-discovery"`. */
  readonly clientName?: string;
  /** `false` skips `server/discover`, for an endpoint that drops the connection on it. */
  readonly protocolVersionDiscovery?: boolean;
  /** Time for each request, its credential and body included. Default 5 seconds. */
  readonly timeoutMs?: number;
  /** Default 1 MiB. */
  readonly maxReplyBytes?: number;
  /** Default 64 KiB. */
  readonly maxInstructionsBytes?: number;
  /** Cancels the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

export interface ResolvedOptions extends FetchInstructionsOptions {
  readonly url: URL;
  readonly clientName: string;
  readonly timeoutMs: number;
  readonly maxReplyBytes: number;
  readonly maxInstructionsBytes: number;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function resolveOptions(options: FetchInstructionsOptions): ResolvedOptions {
  const { timeoutMs = 5000, maxReplyBytes = 1024 ** 2, maxInstructionsBytes = 64 * 1024 } = options;
  const url = URL.parse(String(options.url));
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new DiscoveryError(
      "invalid_option",
      '"url" must be an http(s) URL with no user name or password, such as https://example.com/mcp.',
    );
  }
  return {
    ...options,
    url,
    clientName: options.clientName ?? "toolpool-discovery",
    timeoutMs: requireInRange("timeoutMs", timeoutMs, 1, LONGEST_TIMER_MS),
    maxReplyBytes: requireInRange("maxReplyBytes", maxReplyBytes, 1),
    maxInstructionsBytes: requireInRange("maxInstructionsBytes", maxInstructionsBytes, 1),
  };
}

export function requireInRange(name: string, value: number, min: number, max = Infinity): number {
  if (typeof value === "number" && value >= min && value <= max) return value;
  const range = max === Infinity ? `${min} or more` : `from ${min} to ${max}`;
  throw new DiscoveryError("invalid_option", `"${name}" must be a number, ${range}.`);
}
