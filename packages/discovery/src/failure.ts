import { type Answer, type DiscoveryError, explainAnswer, refusesCredential } from "@internal/mcp";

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
  return explainAnswer(
    refusal ?? (isFirstError ? discovered : initialized),
    endpoint,
    "initialize",
  );
}
