import { cleanToken } from "../../core/text.ts";
import type { ServiceConfig, TokenRequest } from "../../host/config/service-schema.ts";
import { ServiceFailure } from "../failure.ts";
import { secretsIn } from "./secrets.ts";

// Anything shorter could be an ordinary word of the text.
const SHORTEST_SECRET = 8;
const REMEMBERED_TOKENS = 8;
const REPEAT_WARNING_AFTER_MS = 60_000;
// Toolpool's adapters put this on an error whose message names the fix and holds no secret.
const SAFE_ERROR = Symbol.for("toolpool.AuthError");

type Access = TokenRequest["access"];

interface AdapterProblem {
  readonly code: string;
  readonly reason: string;
}

/** A service's own credential: put on its requests, and kept out of what it says back. */
export class Credential {
  readonly #config: ServiceConfig;
  readonly #fixedSecrets: string[];
  readonly #onProblem: (problem: AdapterProblem) => void;
  #recentTokens: string[] = [];
  #lastProblem = { reason: "", at: 0 };

  constructor(config: ServiceConfig, onProblem: (problem: AdapterProblem) => void) {
    this.#config = config;
    this.#fixedSecrets = secretsIn(config);
    this.#onProblem = onProblem;
  }

  /** The header with the adapter's token, if the service has an adapter. */
  async header(access: Access): Promise<{ authorization: string } | undefined> {
    const config = this.#config;
    if (config.url === undefined || !config.auth) return undefined;
    const { auth, url } = config;
    const token = await this.#token(() => auth.getToken(tokenRequest(url, access)));
    return { authorization: `Bearer ${token}` };
  }

  /** Drops a token that the service refused, and says whether there may be a better one. */
  async evict(access: Access): Promise<boolean> {
    const config = this.#config;
    if (config.url === undefined || !config.auth) return false;
    const { auth, url } = config;
    // A failed eviction must not hide the refusal.
    await Promise.try(() => auth.evict?.(tokenRequest(url, access))).catch(() => {});
    return true;
  }

  redact(text: string): string {
    return [...this.#fixedSecrets, ...this.#recentTokens]
      .filter((secret) => secret.length >= SHORTEST_SECRET)
      .reduce((rest, secret) => rest.replaceAll(secret, "[redacted]"), text);
  }

  /** Logs the fix, which is for the operator, and gives the code, which the model may see. */
  #report(error: Error & { readonly code?: unknown }): string {
    const problem = { code: String(error.code), reason: this.redact(error.message) };
    const { reason, at } = this.#lastProblem;
    if (problem.reason !== reason || Date.now() - at >= REPEAT_WARNING_AFTER_MS) {
      this.#lastProblem = { reason: problem.reason, at: Date.now() };
      this.#onProblem(problem);
    }
    return problem.code;
  }

  async #token(getToken: () => Promise<{ token: string }>): Promise<string> {
    let token: string;
    try {
      token = cleanToken((await getToken()).token);
    } catch (error) {
      if (error instanceof Error && SAFE_ERROR in error) {
        const code = this.#report(error);
        // An outage at the token's source passes, and nobody needs to mend the credential.
        const kind = code === "connect_unavailable" ? "unreachable" : "unauthorized";
        throw new ServiceFailure(kind, `its "auth" adapter failed: ${code}`);
      }
      // Any other message may quote a secret.
      const kind = error instanceof Error ? error.name : "not an Error";
      throw new ServiceFailure("unauthorized", `its "auth" adapter failed: ${kind}`);
    }
    if (!/^[!-~]+$/.test(token)) {
      throw new ServiceFailure("unauthorized", 'its "auth" adapter gave an empty or broken token');
    }
    if (!this.#recentTokens.includes(token)) {
      this.#recentTokens = [token, ...this.#recentTokens].slice(0, REMEMBERED_TOKENS);
    }
    return token;
  }
}

function tokenRequest(url: string, access: Access): TokenRequest {
  return { principal: { type: "app" }, connection: { url }, access };
}
