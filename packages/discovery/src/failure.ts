import { DiscoveryError } from "./errors.ts";
import type { Answer } from "./exchange.ts";

const DECLINED = [400, 404, 405];

export function declinesHandshake({ status, reply }: Answer): boolean {
  return reply !== undefined || DECLINED.includes(status);
}

/** Why neither request gave a result. The fallback's refusal does not hide the first error. */
export function failureOf(
  discovered: Answer | undefined,
  initialized: Answer,
  endpoint: string,
): DiscoveryError {
  const isFirstError =
    discovered && discovered.status >= 300 && DECLINED.includes(initialized.status);
  const refusal = [initialized, discovered].find(refusesCredential);
  return explain(refusal ?? (isFirstError ? discovered : initialized), endpoint);
}

function refusesCredential(answer: Answer | undefined): boolean {
  return answer?.status === 401 || answer?.status === 403;
}

function explain(answer: Answer, endpoint: string): DiscoveryError {
  const { status, reply } = answer;
  if (refusesCredential(answer)) {
    return new DiscoveryError(
      "credential_refused",
      `${endpoint} refused the credential (HTTP ${status}). Use a current token that it admits.`,
      status,
    );
  }
  if (status >= 300) {
    const fix =
      status < 400
        ? "Only a redirect within one origin is followed, so use the final URL."
        : status === 404
          ? "Check the URL, the pool's name, and that this agent is in the pool."
          : "Check the server's logs.";
    return new DiscoveryError("http_error", `${endpoint} answered HTTP ${status}. ${fix}`, status);
  }
  const what = reply && "error" in reply ? `JSON-RPC error ${reply.error.code}` : "no MCP reply";
  return new DiscoveryError(
    "invalid_reply",
    `${endpoint} answered "initialize" with ${what}. Check that it speaks MCP over Streamable HTTP.`,
  );
}
