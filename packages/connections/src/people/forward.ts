import { DiscoveryError } from "@toolpool/discovery";
import type { DynamicContext } from "eve/connections";
import type { SessionAuthContext } from "eve/context";

const HEADER = "eve-forwarded-principal";
const MAX_BYTES = 16 * 1024;

/** The value that eve's `forwardPrincipal` sends. An anonymous turn has none. */
export function forwardedPrincipals(auth: DynamicContext["session"]["auth"]): string | undefined {
  const { current, initiator } = auth;
  if (!isIdentified(current)) return undefined;
  const hasOther = isIdentified(initiator) && JSON.stringify(initiator) !== JSON.stringify(current);
  const principals = hasOther ? { current, initiator } : { current };
  return Buffer.from(JSON.stringify(principals)).toString("base64url");
}

/** The author's headers with the caller's, which replaces any of the same name. */
export function withPrincipals(
  given: Readonly<Record<string, string>>,
  forwarded: string | undefined,
): Record<string, string> {
  if (forwarded === undefined) return given;
  if (forwarded.length > MAX_BYTES) {
    throw new DiscoveryError(
      "credential_unavailable",
      `The caller's principal takes ${forwarded.length} bytes, and at most ${MAX_BYTES} can be forwarded. Trim its attributes in the channel's auth.`,
    );
  }
  return { ...Object.fromEntries(new Headers(given)), [HEADER]: forwarded };
}

function isIdentified(caller: SessionAuthContext | null): boolean {
  return !!caller && caller.principalType !== "anonymous";
}
