import { isSendableToken } from "@internal/helpers";
import * as openid from "openid-client";
import { OAuthFailure } from "./failure.ts";
import { explainFailure, isEndedGrant } from "./provider-failure.ts";
import { standardReply } from "./token-reply.ts";

export interface Tokens {
  readonly accessToken: string;
  readonly refreshToken?: string;
  /** Milliseconds since the epoch. Absent when the provider states no lifetime. */
  readonly expiresAt?: number;
  readonly issuedAt: number;
}

/** What the start of a sign-in must keep for its end. */
export interface SignIn {
  readonly redirectUri: string;
  readonly state: string;
  readonly verifier: string;
}

export type ClientAuthMethod = "client_secret_post" | "client_secret_basic";

export interface ClientSetup {
  /** Its endpoints must have been checked: plain http is not refused here. */
  readonly metadata: openid.ServerMetadata;
  readonly clientId: string;
  readonly clientSecret?: string | undefined;
  readonly authMethod?: ClientAuthMethod | undefined;
  /** The API that tokens are for (RFC 8707). */
  readonly resource?: string | undefined;
  readonly timeoutMs: number;
  /** Without this, an ID token is dropped unread, and cannot fail a sign-in. */
  readonly readsIdToken?: boolean;
  readonly fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

/** One client's requests to one provider. What they throw is safe to show. */
export class TokenClient {
  readonly #setup: ClientSetup;
  readonly #resource: Record<string, string>;

  constructor(setup: ClientSetup) {
    this.#setup = setup;
    this.#resource = setup.resource === undefined ? {} : { resource: setup.resource };
  }

  /** An empty value in `extraParams` removes a default. */
  signInUrl(
    { redirectUri, state, verifier }: SignIn,
    scopes: readonly string[],
    extraParams: Readonly<Record<string, string>> = {},
  ): Promise<string> {
    return this.#ask("sign-in", async (config) => {
      const params = Object.entries({
        ...extraParams,
        ...this.#resource,
        scope: scopes.join(" "),
        redirect_uri: redirectUri,
        state,
        code_challenge: await openid.calculatePKCECodeChallenge(verifier),
        code_challenge_method: "S256",
      }).filter(([, value]) => value !== "");
      return openid.buildAuthorizationUrl(config, new URLSearchParams(params)).href;
    });
  }

  /** Checks the callback's `state` and `iss`, and only then sends its code. */
  exchange(
    { redirectUri, state, verifier }: SignIn,
    params: URLSearchParams,
  ): Promise<{ tokens: Tokens; claims: openid.IDToken | undefined }> {
    return this.#ask("sign-in", async (config) => {
      const reply = await openid.authorizationCodeGrant(
        config,
        new URL(`${redirectUri}?${params.toString()}`),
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
        const reply = await openid.refreshTokenGrant(config, refreshToken, this.#resource);
        return tokensOf(reply, refreshToken);
      } catch (error) {
        if (isEndedGrant(error)) return undefined;
        throw error;
      }
    });
  }

  /** Gives `false` at a provider with no revocation endpoint. */
  async revoke({ accessToken, refreshToken }: Tokens): Promise<boolean> {
    if (this.#setup.metadata.revocation_endpoint === undefined) return false;
    await this.#ask("revocation", (config) =>
      openid.tokenRevocation(config, refreshToken ?? accessToken),
    );
    return true;
  }

  async #ask<T>(step: string, request: (config: openid.Configuration) => Promise<T>): Promise<T> {
    const {
      metadata,
      clientId,
      timeoutMs,
      readsIdToken = false,
      fetch: send = fetch,
    } = this.#setup;
    try {
      const config = new openid.Configuration(
        metadata,
        clientId,
        undefined,
        clientAuth(this.#setup),
      );
      config.timeout = timeoutMs / 1000;
      config[openid.customFetch] = async (url, init) =>
        standardReply(await send(url, init as RequestInit), readsIdToken);
      openid.allowInsecureRequests(config);
      return await request(config);
    } catch (error) {
      throw explainFailure(error, metadata.issuer, step);
    }
  }
}

function clientAuth({ clientId, clientSecret, authMethod }: ClientSetup): openid.ClientAuth {
  if (clientSecret === undefined) return openid.None();
  if (authMethod !== "client_secret_basic") return openid.ClientSecretPost(clientSecret);
  // The library also escapes "-", "_" and ".", which not every provider decodes again.
  const pair = [clientId, clientSecret].map(encodeURIComponent).join(":");
  return (_server, _client, _body, headers) => headers.set("authorization", `Basic ${btoa(pair)}`);
}

/** A provider that does not rotate refresh tokens may leave the old one out of its reply. */
function tokensOf(reply: openid.TokenEndpointResponse, lastRefreshToken?: string): Tokens {
  if (!isSendableToken(reply.access_token)) {
    throw new OAuthFailure(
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
