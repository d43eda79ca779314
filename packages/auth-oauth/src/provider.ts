import * as client from "openid-client";
import { OAuthError } from "./errors.ts";
import { isSecureUrl, type Settings } from "./options.ts";
import { explainFailure, oauthErrorOf } from "./provider-failure.ts";
import type { Redirect } from "./redirect.ts";
import { readSecret } from "./secret.ts";

export interface Tokens {
  readonly accessToken: string;
  readonly refreshToken?: string;
  /** Milliseconds since the epoch. Absent when the provider states no lifetime. */
  readonly expiresAt?: number;
  readonly issuedAt: number;
}

export interface SignIn extends Redirect {
  readonly verifier: string;
}

const METADATA_TTL_MS = 3_600_000;

/** The requests to one OAuth provider. Whatever they throw is an `OAuthError`. */
export class Provider {
  readonly #settings: Settings;
  readonly #resource: Record<string, string>;
  #discovered?: { readonly metadata: Promise<client.ServerMetadata>; readonly expiresAt: number };

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#resource = settings.resource === undefined ? {} : { resource: settings.resource };
  }

  signInUrl({ redirectUri, state, verifier }: SignIn): Promise<string> {
    const { scopes, authorizationParams } = this.#settings;
    // OpenID Connect ignores offline_access unless the user is asked for consent.
    const needsConsent = scopes.includes("openid") && scopes.includes("offline_access");
    return this.#ask("sign-in", async (config) => {
      const params = Object.entries({
        prompt: needsConsent ? "consent" : "",
        ...authorizationParams,
        ...this.#resource,
        scope: scopes.join(" "),
        redirect_uri: redirectUri,
        state,
        code_challenge: await client.calculatePKCECodeChallenge(verifier),
        code_challenge_method: "S256",
      }).filter(([, value]) => value !== "");
      return client.buildAuthorizationUrl(config, new URLSearchParams(params)).href;
    });
  }

  exchange(
    { redirectUri, state, verifier }: SignIn,
    params: Readonly<Record<string, string>>,
  ): Promise<{ tokens: Tokens; claims: client.IDToken | undefined }> {
    return this.#ask("sign-in", async (config) => {
      const reply = await client.authorizationCodeGrant(
        config,
        new URL(`${redirectUri}?${new URLSearchParams(params).toString()}`),
        { pkceCodeVerifier: verifier, expectedState: state },
        this.#resource,
      );
      return { tokens: tokensOf(reply), claims: reply.claims() };
    });
  }

  /** Gives `undefined` when the grant has ended, so that only a new sign-in can help. */
  refresh(refreshToken: string): Promise<Tokens | undefined> {
    return this.#ask("token refresh", async (config) => {
      try {
        const reply = await client.refreshTokenGrant(config, refreshToken, this.#resource);
        return tokensOf(reply, refreshToken);
      } catch (error) {
        if (oauthErrorOf(error) === "invalid_grant") return undefined;
        throw error;
      }
    });
  }

  /** Does nothing at a provider with no revocation endpoint. */
  revoke({ accessToken, refreshToken }: Tokens): Promise<void> {
    return this.#ask("revocation", async (config) => {
      if (config.serverMetadata().revocation_endpoint === undefined) return;
      await client.tokenRevocation(config, refreshToken ?? accessToken);
    });
  }

  async #ask<T>(step: string, request: (config: client.Configuration) => Promise<T>): Promise<T> {
    const { issuer, clientId, timeoutMs } = this.#settings;
    const metadata = await this.#metadata();
    const auth = await this.#clientAuth();
    try {
      const config = new client.Configuration(metadata, clientId, undefined, auth);
      config.timeout = timeoutMs / 1000;
      // Every endpoint has passed isSecureUrl, so this only admits loopback.
      client.allowInsecureRequests(config);
      return await request(config);
    } catch (error) {
      throw explainFailure(error, issuer, step);
    }
  }

  async #clientAuth(): Promise<client.ClientAuth> {
    const { clientSecret, clientAuthMethod } = this.#settings;
    if (clientSecret === undefined) return client.None();
    const secret = await readSecret(clientSecret, "clientSecret");
    return clientAuthMethod === "client_secret_basic"
      ? client.ClientSecretBasic(secret)
      : client.ClientSecretPost(secret);
  }

  #metadata(): Promise<client.ServerMetadata> {
    if (!this.#discovered || this.#discovered.expiresAt <= Date.now()) {
      const metadata = loadMetadata(this.#settings).catch((error: unknown) => {
        this.#discovered = undefined;
        throw explainFailure(error, this.#settings.issuer, "discovery");
      });
      this.#discovered = { metadata, expiresAt: Date.now() + METADATA_TTL_MS };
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

/** A provider that does not rotate refresh tokens may leave the old one out of its reply. */
function tokensOf(reply: client.TokenEndpointResponse, lastRefreshToken?: string): Tokens {
  // fetch would quote such a token in the error that it throws for the header.
  if (!/^[!-~]+$/.test(reply.access_token)) {
    throw new OAuthError(
      "invalid_provider_reply",
      "The provider gave an access token that cannot be sent in a header. Check its token format.",
    );
  }
  const issuedAt = Date.now();
  return {
    accessToken: reply.access_token,
    refreshToken: reply.refresh_token ?? lastRefreshToken,
    expiresAt: reply.expires_in ? issuedAt + reply.expires_in * 1000 : undefined,
    issuedAt,
  };
}
