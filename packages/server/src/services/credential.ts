import type { FetchLike } from "@modelcontextprotocol/client";
import type { ServiceConfig } from "../config/service-schema.ts";
import { ServiceFailure } from "./failure.ts";
import { secretsIn } from "./secrets.ts";

// Anything shorter could be an ordinary word of the text.
const SHORTEST_SECRET = 8;
const REMEMBERED_TOKENS = 8;

/** A service's own credential: put on its requests, and kept out of what it says back. */
export class Credential {
  readonly #config: ServiceConfig;
  readonly #fixedSecrets: string[];
  #recentTokens: string[] = [];

  constructor(config: ServiceConfig) {
    this.#config = config;
    this.#fixedSecrets = secretsIn(config);
  }

  /** `fetch` with the adapter's token. A 401 evicts that token, and the request is sent once more. */
  readonly fetch: FetchLike = async (url, init) => {
    const config = this.#config;
    if (config.url === undefined || !config.auth) return fetch(url, init);
    const { auth } = config;
    const request = { principal: { type: "app" }, connection: { url: config.url } } as const;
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

  async #token(getToken: () => Promise<{ token: string }>): Promise<string> {
    let token: string;
    try {
      token = (await getToken()).token.trim().replace(/^bearer +/i, "");
    } catch (error) {
      // Its message may quote a secret.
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
