import type { JsonObject } from "@internal/helpers";
import type { Access, Person } from "../../core/call-context.ts";

/** What one request to a service is for. */
export interface Purpose {
  /** Handshakes and listings are reads. */
  readonly access: Access;
  /** For a tool call: the service's own name for the tool, and the arguments. */
  readonly call?: { readonly tool: string; readonly arguments: JsonObject } | undefined;
}

export interface TokenNeed extends Purpose {
  /** Set exactly when the tokens are personal. */
  readonly person: Person | undefined;
}

export interface Token {
  readonly value: string;
  /** Stays the same through refreshes, and changes with a new sign-in. Absent where it is unknown. */
  readonly grantId?: string | undefined;
}

interface Refusal {
  readonly token: string;
  readonly status: 401 | 403;
  /** The `WWW-Authenticate` header. */
  readonly challenge: string | undefined;
  /** Whether this was the second try. There is no third. */
  readonly isRetry: boolean;
}

/**
 * Where one service's bearer tokens come from. Both methods reject with a `SourceFailure`, of the
 * kind `needs_sign_in` where there is no usable grant.
 */
export interface Tokens {
  readonly isPersonal: boolean;
  get(need: TokenNeed): Promise<Token>;
  /** Hears that the service refused a token, and says whether `get` may now have a better one. */
  refused(need: TokenNeed, refusal: Refusal): Promise<boolean>;
}
