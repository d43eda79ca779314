import { decodeJwt, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import { type Logger, withoutRepeats } from "../../core/logger.ts";
import { createKeySet, KeysUnavailable } from "./key-set.ts";
import { displayName, type Identity } from "./person.ts";
import { mismatch, personIdIn, type Workload } from "./workloads.ts";

export interface VerifiedWorkload {
  readonly agent: string;
  /** The person that the token stands for, if it is a personal one. */
  readonly identity: Identity | undefined;
  readonly expiresAt: number;
}

/** Gives the first agent that a JWT stands for, if any. Rejects with `KeysUnavailable`. */
export type VerifyWorkload = (token: string) => Promise<VerifiedWorkload | undefined>;

const MAX_TOKEN_LENGTH = 16 * 1024;
const CLOCK_TOLERANCE_SECONDS = 5;

export function createWorkloadVerifier(
  workloads: readonly Workload[],
  logger: Logger,
): VerifyWorkload {
  const urls = new Set(workloads.map(({ jwksUrl }) => jwksUrl));
  const keySets = new Map([...urls].map((url) => [url, createKeySet(url, logger)]));
  const byIssuer = Map.groupBy<unknown, Workload>(workloads, ({ issuer }) => issuer);
  const warn = withoutRepeats(logger);

  return async (token) => {
    // Unverified claims only choose among the configured issuers. They never say where keys are.
    const claims = peek(token);
    const candidates = byIssuer.get(claims?.iss);
    if (!claims || !candidates) return undefined;

    const reasons: Record<string, string> = {};
    for (const workload of candidates) {
      const keys = keySets.get(workload.jwksUrl) as JWTVerifyGetKey;
      const reason = mismatch(workload, claims) ?? (await flawOf(token, workload, keys));
      if (!reason) {
        const { agent, issuer, userClaim } = workload;
        const id = userClaim && personIdIn(claims, userClaim);
        const identity = id ? { issuer, id, name: displayName(claims) } : undefined;
        return { agent, identity, expiresAt: Number(claims.exp) * 1000 };
      }
      reasons[workload.agent] = reason;
    }
    // The caller is told nothing, so the log is where an operator finds a wrong pin.
    warn({ reasons }, "A workload's token fits no agent");
    return undefined;
  };
}

function peek(token: string): JWTPayload | undefined {
  try {
    return token.length <= MAX_TOKEN_LENGTH ? decodeJwt(token) : undefined;
  } catch {
    return undefined;
  }
}

async function flawOf(
  token: string,
  { issuer, audience, algorithms }: Workload,
  keys: JWTVerifyGetKey,
): Promise<string | undefined> {
  try {
    await jwtVerify(token, keys, {
      issuer,
      audience,
      algorithms: [...algorithms],
      requiredClaims: ["exp"],
      clockTolerance: CLOCK_TOLERANCE_SECONDS,
    });
    return undefined;
  } catch (error) {
    if (error instanceof KeysUnavailable) throw error;
    if (error instanceof errors.JWTExpired) return "it has expired";
    if (error instanceof errors.JOSEAlgNotAllowed) return "its algorithm is not allowed";
    if (error instanceof errors.JWTClaimValidationFailed) {
      return `its "${error.claim}" claim is missing or not valid now`;
    }
    return "none of the issuer's keys signed it";
  }
}
