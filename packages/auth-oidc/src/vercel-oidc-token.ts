import { getVercelOidcToken } from "@vercel/oidc";
import { decodeJwt } from "jose/jwt/decode";
import { AuthError } from "./errors.ts";

export interface VercelOidcToken {
  readonly principalType: "app";
  readonly getToken: () => Promise<{ readonly token: string; readonly expiresAt: number }>;
  /** Does nothing: no token is kept. */
  readonly evict: () => void;
}

/**
 * The deployment's own identity, in Vercel's default audience, read for each request.
 *
 * @example
 * export default poolTools({ pool: "assistant", auth: vercelOidcToken() });
 */
export function vercelOidcToken(): VercelOidcToken {
  return { principalType: "app", getToken, evict() {} };
}

async function getToken(): ReturnType<VercelOidcToken["getToken"]> {
  try {
    // With no argument: the SDK would take eve's request for its options.
    const token = (await getVercelOidcToken()).trim();
    const { exp } = decodeJwt(token);
    if (typeof exp === "number") return { token, expiresAt: exp * 1000 };
  } catch {
    // The SDK's error is dropped, because a parser's message quotes what it was reading.
  }
  throw new AuthError(
    "oidc_token_unavailable",
    'There is no valid Vercel OIDC token. On your own machine, run "vercel link", then "vercel env pull". On Vercel, turn on OIDC federation in the project\'s security settings.',
  );
}
