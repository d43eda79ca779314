import type { JsonObject, KnownSecrets } from "@internal/helpers";
import type { Access, Person } from "../../core/call-context.ts";
import type { ReplyHeaders } from "../failure.ts";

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

// The server remembers more, but among many people's tokens it may have forgotten these.
const OWN_TOKENS = 8;

interface Secrets {
  /** Those of all the server's services, since one may repeat another's. */
  readonly known: KnownSecrets;
  /** This service's settings that may be secret and may be ordinary. Only errors lose them. */
  readonly doubtful: KnownSecrets;
}

/** A request that can be sent twice, with any HTTP client. */
interface Sendable<Reply> {
  readonly send: (header: { authorization: string } | undefined) => Promise<Reply>;
  readonly discard: (reply: Reply) => void;
}

/** One source's credential: put on its requests, and kept out of what the service says back. */
export class Credential {
  /**
   * The grant of the latest token. Another process may have replaced it with another account's, and
   * what a service keeps for one account must not be used with the next.
   */
  grantId: string | undefined;
  readonly #secrets: Secrets;
  readonly #tokens: Tokens | undefined;
  readonly #person: Person | undefined;
  /** In the order of their last use. */
  readonly #recentTokens = new Set<string>();

  constructor(secrets: Secrets, tokens?: Tokens, person?: Person) {
    this.#secrets = secrets;
    this.#tokens = tokens;
    this.#person = tokens?.isPersonal ? person : undefined;
  }

  /** Rejects with a `SourceFailure` if there is no token to list tools with. */
  async check(): Promise<void> {
    const token = await this.#tokens?.get({ person: this.#person, access: "read" });
    if (token) this.#remember(token);
  }

  /** Sends a request with a token, and once more if the service refuses it and there is a better. */
  async authorize<Reply extends { statusCode: number; headers: ReplyHeaders }>(
    { access, call }: Purpose,
    { send, discard }: Sendable<Reply>,
  ): Promise<Reply> {
    const tokens = this.#tokens;
    if (!tokens) return send(undefined);
    const need = { person: this.#person, access, call };
    for (let isRetry = false; ; isRetry = true) {
      const token = this.#remember(await tokens.get(need));
      const reply = await send({ authorization: `Bearer ${token}` });
      const status = reply.statusCode;
      if (status !== 401 && status !== 403) return reply;
      const challenge = reply.headers["www-authenticate"]?.toString();
      const hasBetter = await tokens
        .refused(need, { token, status, challenge, isRetry })
        .catch((error: unknown) => {
          discard(reply);
          throw error;
        });
      if (!hasBetter || isRetry) return reply;
      discard(reply);
    }
  }

  /** What no result or listing of this source may hold. */
  get secrets(): KnownSecrets {
    const { known } = this.#secrets;
    for (const token of this.#recentTokens) known.remember(token);
    return known;
  }

  /** What its errors lose as well. */
  get doubtful(): KnownSecrets {
    return this.#secrets.doubtful;
  }

  /** For an error or a log line, which nobody writes back as data. */
  redact(text: string): string {
    return this.doubtful.redact(this.secrets.redact(text));
  }

  #remember({ value: token, grantId }: Token): string {
    this.grantId = grantId;
    this.#secrets.known.remember(token);
    const recent = this.#recentTokens;
    recent.delete(token);
    const [oldest = ""] = recent.add(token);
    if (recent.size > OWN_TOKENS) recent.delete(oldest);
    return token;
  }
}
