import { explainFailure, type SignIn, TokenClient } from "@internal/oauth";
import * as client from "openid-client";
import { OAuthError } from "./errors.ts";
import { isSecureUrl, type Settings } from "./options.ts";
import { readSecret } from "./secret.ts";

const METADATA_TTL_MS = 3_600_000;

/** The OAuth provider that the options name. */
export class Provider {
  readonly #settings: Settings;
  #discovered?: { readonly metadata: Promise<client.ServerMetadata>; readonly expiresAt: number };

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  async signInUrl(signIn: SignIn): Promise<string> {
    const { scopes, authorizationParams } = this.#settings;
    // OpenID Connect ignores offline_access unless the user is asked for consent.
    const needsConsent = scopes.includes("openid") && scopes.includes("offline_access");
    const params = { prompt: needsConsent ? "consent" : "", ...authorizationParams };
    return (await this.client()).signInUrl(signIn, scopes, params);
  }

  /** Made for each use, so that it has the secret of the moment. */
  async client(): Promise<TokenClient> {
    const { clientId, clientSecret, clientAuthMethod, resource, timeoutMs } = this.#settings;
    return new TokenClient({
      metadata: await this.#metadata(),
      clientId,
      clientSecret: clientSecret && (await readSecret(clientSecret, "clientSecret")),
      authMethod: clientAuthMethod,
      resource,
      timeoutMs,
      readsIdToken: true,
    });
  }

  #metadata(): Promise<client.ServerMetadata> {
    if (!this.#discovered || this.#discovered.expiresAt <= performance.now()) {
      const metadata = loadMetadata(this.#settings).catch((error: unknown) => {
        this.#discovered = undefined;
        throw explainFailure(error, this.#settings.issuer, "discovery");
      });
      this.#discovered = { metadata, expiresAt: performance.now() + METADATA_TTL_MS };
    }
    return this.#discovered.metadata;
  }
}

async function loadMetadata(settings: Settings): Promise<client.ServerMetadata> {
  const { issuer, clientId, metadata = "oidc", timeoutMs } = settings;
  if (typeof metadata === "object") {
    return {
      issuer,
      authorization_endpoint: metadata.authorization,
      token_endpoint: metadata.token,
      revocation_endpoint: metadata.revocation,
    };
  }
  const config = await client.discovery(new URL(issuer), clientId, undefined, undefined, {
    algorithm: metadata,
    timeout: timeoutMs / 1000,
    execute: [client.allowInsecureRequests],
  });
  const found: client.ServerMetadata = config.serverMetadata();
  const { authorization_endpoint = "", token_endpoint = "", revocation_endpoint = issuer } = found;
  if ([authorization_endpoint, token_endpoint, revocation_endpoint].every(isSecureUrl))
    return found;
  throw new OAuthError(
    "invalid_provider_reply",
    `${issuer} publishes an endpoint that is missing or not https. Fix the provider's public URL, or give the endpoints as "metadata".`,
  );
}
