import type { JWTPayload } from "jose";

/** One entry of the config's `agents`, with its defaults filled in. */
export interface AgentConfig {
  readonly tokenSha256: readonly string[];
  readonly vercel?: {
    readonly team: string;
    readonly ownerId: string;
    readonly projectId: string;
    readonly environment: string;
  };
  readonly oidc?: {
    readonly issuer: string;
    readonly audience: string;
    readonly jwksUrl: string;
    readonly claims: Readonly<Record<string, string | number | boolean>>;
    readonly algorithms: readonly string[];
    /** Set where each token stands for a person: the claim that says who. */
    readonly userClaim?: string;
  };
  /** Whether it may say who is asking. Agents with the same string share their people. */
  readonly users?: boolean | string;
  /** The only origins that its people may be sent to after a sign-in. */
  readonly returnOrigins?: readonly string[];
  readonly requestsPerMinute?: number;
}

/** The signed tokens of one issuer that stand for one agent. */
export interface Workload {
  readonly agent: string;
  readonly kind: "vercel" | "oidc";
  readonly issuer: string;
  readonly jwksUrl: string;
  readonly algorithms: readonly string[];
  readonly audience: string;
  readonly claims: Readonly<Record<string, string | number | boolean>>;
  /** Set where each token stands for a person: the claim that says who. */
  readonly userClaim?: string;
}

const VERCEL_ISSUER = "https://oidc.vercel.com";

/** In the config's order, which is the order in which they are tried. */
export function* workloadsOf(agents: Iterable<[string, AgentConfig]>): Generator<Workload> {
  for (const [agent, { vercel, oidc }] of agents) {
    if (oidc) yield { agent, kind: "oidc", ...oidc };
    if (!vercel) continue;
    const { team, ownerId, projectId, environment } = vercel;
    for (const issuer of [`${VERCEL_ISSUER}/${team}`, VERCEL_ISSUER]) {
      yield {
        agent,
        kind: "vercel",
        issuer,
        jwksUrl: `${issuer}/.well-known/jwks`,
        algorithms: ["RS256"],
        audience: `https://vercel.com/${team}`,
        // By ID, since a name can be given up and taken by someone else.
        claims: { owner_id: ownerId, project_id: projectId, environment },
      };
    }
  }
}

/** Why a token with these claims is not this workload's. It quotes nothing from the token. */
export function mismatch(workload: Workload, claims: JWTPayload): string | undefined {
  const audiences = [claims.aud].flat();
  if (!audiences.includes(workload.audience)) return 'its "aud" claim differs';
  const differing = Object.keys(workload.claims).find(
    (name) => claims[name] !== workload.claims[name],
  );
  if (differing !== undefined) return `its "${differing}" claim differs`;
  const { userClaim } = workload;
  if (userClaim !== undefined && personIdIn(claims, userClaim) === undefined) {
    return `it has no "${userClaim}" claim`;
  }
  // Anyone can type another's address into their profile.
  if (userClaim === "email" && String(claims.email_verified) === "false") {
    return "its email address is not verified";
  }
  if (workload.kind === "oidc") return undefined;

  if (audiences.length > 1 || "act" in claims) return "it was exchanged for another audience";
  // The token of `vercel env pull` names the developer, and a development agent is meant for it.
  const isPerson =
    "external_sub" in claims || ("user_id" in claims && claims.environment !== "development");
  return isPerson ? "it stands for a person" : undefined;
}

export function personIdIn(claims: JWTPayload, userClaim: string): string | undefined {
  const id = claims[userClaim];
  return (typeof id === "string" && id !== "") || Number.isSafeInteger(id) ? String(id) : undefined;
}

/** Whether every token of `later` would already have been taken for `earlier`. */
export function shadows(earlier: Workload, later: Workload): boolean {
  const anyone = later.userClaim === undefined ? {} : { [later.userClaim]: "anyone" };
  return (
    earlier.issuer === later.issuer &&
    earlier.jwksUrl === later.jwksUrl &&
    later.algorithms.every((algorithm) => earlier.algorithms.includes(algorithm)) &&
    mismatch(earlier, { ...anyone, ...later.claims, aud: later.audience }) === undefined
  );
}
