import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from "@modelcontextprotocol/client";
import type { Credential } from "../../credentials/credential.ts";
import type { Cookies } from "../../network/cookies.ts";
import type { McpServiceConfig } from "../../service-config.ts";
import { HttpTransport } from "./http.ts";
import { SseTransport } from "./sse.ts";
import { StdioTransport } from "./stdio.ts";
import type { ServiceTransport } from "./transport.ts";

/** One way to reach a service. */
export interface Route {
  readonly createTransport: () => ServiceTransport;
  /** `auto` probes for 2026-07-28, and `legacy` goes straight to the handshake. */
  readonly negotiation: "auto" | "legacy";
  /** For a fallback: whether the last error leaves hope for this route. */
  readonly follows?: (error: unknown) => boolean;
  /** A last guess, whose failure explains less than the refusal before it. */
  readonly isGuess?: boolean;
}

interface Shared {
  readonly cookies: Cookies;
  readonly maxReplyBytes: number;
  readonly onOutput: (line: string) => void;
}

/** The ways to try, in order. */
export function routesTo(
  config: McpServiceConfig,
  credential: Credential,
  shared: Shared,
): Route[] {
  if (config.url === undefined) {
    const createTransport = () => new StdioTransport({ ...config, ...shared });
    // The handshake comes first: a probe cannot tell a slow start from a child that ignores it.
    return [
      { createTransport, negotiation: "legacy" },
      { createTransport, negotiation: "auto", follows: (e) => e instanceof ProtocolError },
    ];
  }

  const { url, headers } = config;
  const target = { url, headers, credential, ...shared };
  const sse: Route = { createTransport: () => new SseTransport(target), negotiation: "legacy" };
  if (config.type === "sse") return [sse];
  const createTransport = () => new HttpTransport(target);
  // A gateway may bar a method that it does not know. A 401 has had its second try if there are tokens.
  const barring = config.auth || config.signIn ? [403] : [401, 403];
  const isBarred = (e: unknown) => e instanceof SdkHttpError && barring.includes(e.status);
  return [
    { createTransport, negotiation: "auto" },
    // Older services answer the probe in ways that the SDK gives up on, or not at all.
    { createTransport, negotiation: "legacy", follows: (e) => isProbeFailure(e) || isBarred(e) },
    {
      ...sse,
      isGuess: true,
      follows: (e) => e instanceof SdkHttpError && [400, 404, 405].includes(e.status),
    },
  ];
}

function isProbeFailure(error: unknown): boolean {
  const code = error instanceof SdkError && error.code;
  return code === SdkErrorCode.EraNegotiationFailed || code === SdkErrorCode.RequestTimeout;
}
