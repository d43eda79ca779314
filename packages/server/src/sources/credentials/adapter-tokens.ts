import { cleanToken, isAdapterError, isSendableToken, type JsonObject } from "@internal/helpers";
import type { Person } from "../../core/call-context.ts";
import { type Logger, withoutRepeats } from "../../core/logger.ts";
import { SourceFailure } from "../failure.ts";
import type { TokenNeed, Tokens } from "./credential.ts";

interface TokenRequest<Principal = { readonly type: "app" }> {
  readonly principal: Principal;
  readonly connection: { readonly url: string };
  /** `"write"` only for a call to a tool that writes. Handshakes and listings are reads. */
  readonly access: "read" | "write";
  /** For a tool call: the service's own name for the tool, and the arguments. */
  readonly call?: { readonly tool: string; readonly arguments: JsonObject };
}

/** The pool's own credential for a service, in the shape of eve's `auth`. */
export interface ServiceAuth {
  readonly principalType?: "app";
  getToken(request: TokenRequest): Promise<{ readonly token: string }>;
  evict?(request: TokenRequest): void | Promise<void>;
}

interface UserPrincipal {
  readonly type: "user";
  readonly id: string;
  readonly issuer?: string;
}

interface SignInRequest {
  readonly principal: UserPrincipal;
  readonly connection: { readonly url: string };
  readonly callbackUrl: string;
}

/** Each person's own credential for a service, such as `connectUser()`. */
export interface PersonalAuth {
  readonly principalType: "user";
  getToken(request: TokenRequest<UserPrincipal>): Promise<{ readonly token: string }>;
  evict?(request: TokenRequest<UserPrincipal>): void | Promise<void>;
  /** With both of these, people can sign in through the pool's links. */
  startAuthorization?(
    request: SignInRequest,
  ): Promise<{ readonly challenge: { readonly url?: string }; readonly resume?: unknown }>;
  completeAuthorization?(request: SignInRequest): Promise<unknown>;
  revoke?(principal: UserPrincipal): Promise<unknown>;
}

/** A person as an adapter knows them. It keeps grants by issuer and id, and knows no agents. */
export function principalOf({ id, issuer, adapterIssuer = issuer }: Person): UserPrincipal {
  return { type: "user", id, issuer: adapterIssuer };
}

/** The tokens of a service's `auth`. */
export function adapterTokens(
  auth: ServiceAuth | PersonalAuth,
  { name, url }: { readonly name: string; readonly url: string },
  logger: Logger,
): Tokens {
  const isPersonal = auth.principalType === "user";
  const warn = withoutRepeats(logger);

  // `isPersonal` decides both whether there is a person and which principal the adapter takes.
  const requestFor = ({ person, access, call }: TokenNeed) =>
    ({
      principal: person ? principalOf(person) : { type: "app" },
      connection: { url },
      access,
      ...(call && { call }),
    }) as TokenRequest<never>;

  /** The fix is for the operator, so it is logged. The model sees only the code. */
  function failureOf(error: unknown): SourceFailure {
    if (isPersonal && lacksGrant(error)) return new SourceFailure("needs_sign_in", "no grant");
    if (!isAdapterError(error)) {
      // Any other message may quote a secret.
      const kind = error instanceof Error ? error.name : "not an Error";
      return new SourceFailure("unauthorized", `its "auth" adapter failed: ${kind}`);
    }
    const [code, reason] = [codeOf(error), error.message];
    if (code === "call_not_allowed") return new SourceFailure("not_allowed", reason);
    warn({ service: name, code, reason }, "A service's auth adapter gave no token");
    // An outage at the token's source passes, and nobody needs to mend the credential.
    const kind = code === "connect_unavailable" ? "unreachable" : "unauthorized";
    return new SourceFailure(kind, `its "auth" adapter failed: ${code}`);
  }

  return {
    isPersonal,
    async get(need) {
      let token: string;
      try {
        token = cleanToken((await auth.getToken(requestFor(need))).token);
      } catch (error) {
        throw failureOf(error);
      }
      if (isSendableToken(token)) return { value: token };
      throw new SourceFailure("unauthorized", 'its "auth" adapter gave an empty or broken token');
    },
    async refused(need, { status, isRetry }) {
      if (status !== 401) return false;
      if (isRetry && isPersonal) throw new SourceFailure("needs_sign_in", "its grant was refused");
      if (isRetry) return false;
      // A failed eviction must not hide the refusal.
      await Promise.try(() => auth.evict?.(requestFor(need))).catch(() => {});
      return true;
    },
  };
}

/** The name is all that eve itself goes by, so it is how any of eve's adapters says this. */
function lacksGrant(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return (
    error.name === "ConnectionAuthorizationRequiredError" || codeOf(error) === "sign_in_required"
  );
}

function codeOf(error: Error & { readonly code?: unknown }): string {
  return String(error.code);
}
