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
