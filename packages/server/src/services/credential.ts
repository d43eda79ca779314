import { AsyncLocalStorage } from "node:async_hooks";
import type { FetchLike } from "@modelcontextprotocol/client";
import type { ServiceConfig } from "../config/service-schema.ts";
import { ServiceFailure } from "./failure.ts";
import { secretsIn } from "./secrets.ts";

// Anything shorter could be an ordinary word of the text.
const SHORTEST_SECRET = 8;
const REMEMBERED_TOKENS = 8;
const REPEAT_WARNING_AFTER_MS = 60_000;
// Toolpool's adapters put this on an error whose message names the fix and holds no secret.
const SAFE_ERROR = Symbol.for("toolpool.AuthError");

interface AdapterProblem {
  readonly code: string;
  readonly reason: string;
}

/** A service's own credential: put on its requests, and kept out of what it says back. */
export class Credential {
  readonly #config: ServiceConfig;
  readonly #fixedSecrets: string[];
  readonly #onProblem: (problem: AdapterProblem) => void;
  readonly #inWrite = new AsyncLocalStorage<true>();
  #recentTokens: string[] = [];
  #lastProblem = { reason: "", at: 0 };

  constructor(config: ServiceConfig, onProblem: (problem: AdapterProblem) => void) {
    this.#config = config;
    this.#fixedSecrets = secretsIn(config);
    this.#onProblem = onProblem;
  }

  /** Runs a tool call, so that the adapter learns whether the token it is asked for must write. */
  forCall<T>({ readOnly }: { readonly readOnly: boolean }, call: () => T): T {
    return readOnly ? call() : this.#inWrite.run(true, call);
  }

  /** `fetch` with the adapter's token. A 401 evicts that token, and the request is sent once more. */
  readonly fetch: FetchLike = async (url, init) => {
    const config = this.#config;
    if (config.url === undefined || !config.auth) return fetch(url, init);
    const { auth } = config;
    const access = this.#accessFor(init?.body);
    const request = {
      principal: { type: "app" },
      connection: { url: config.url },
      access,
    } as const;
    const send = async () => {
      const headers = new Headers(init?.headers);
      headers.set("authorization", `Bearer ${await this.#token(() => auth.getToken(request))}`);
      return fetch(url, { ...init, headers });
    };
    const response = await send();
    if (response.status !== 401) return response;
    await response.body?.cancel();
    // A failed eviction must not hide the refusal.
    await Promise.try(() => auth.evict?.(request)).catch(() => {});
    return send();
  };

  redact(text: string): string {
    return [...this.#fixedSecrets, ...this.#recentTokens]
      .filter((secret) => secret.length >= SHORTEST_SECRET)
      .reduce((rest, secret) => rest.replaceAll(secret, "[redacted]"), text);
  }

  /** A write can set off other requests, such as a new listing, and those are still reads. */
  #accessFor(body: unknown): "read" | "write" {
    if (!this.#inWrite.getStore() || typeof body !== "string") return "read";
    return JSON.parse(body).method === "tools/call" ? "write" : "read";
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
      token = (await getToken()).token.trim().replace(/^bearer +/i, "");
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
