import type { Logger } from "../core/logger.ts";
import { once } from "../core/once.ts";
import { type ConnectorParts, createConnector } from "../sources/create-connector.ts";
import { adapterTokens } from "../sources/credentials/adapter-tokens.ts";
import type { Tokens } from "../sources/credentials/credential.ts";
import type { ServiceConfig } from "../sources/service-config.ts";
import type { Connector } from "../sources/source.ts";
import type { Store } from "../store/store.ts";
import { adapterSignIn } from "./adapter-sign-in.ts";
import type { OAuthService } from "./oauth/grants.ts";
import type { SignInMethod } from "./sign-in-method.ts";

export interface SignInConnector extends Connector {
  /** Present where its tokens come from a sign-in. */
  readonly signIn?: SignInMethod | undefined;
}

interface Parts extends Omit<ConnectorParts, "tokens"> {
  readonly logger: Logger;
  readonly store: Store;
}

/** A service's connector, with the tokens that its `signIn` or `auth` gives. OAuth loads on first use. */
export function connectorFor(name: string, config: ServiceConfig, parts: Parts): SignInConnector {
  const { tokens, signIn } = credentialsFor(name, config, parts);
  return { ...createConnector(name, config, { ...parts, tokens }), signIn };
}

function credentialsFor(
  name: string,
  config: ServiceConfig,
  parts: Parts,
): { tokens?: Tokens; signIn?: SignInMethod | undefined } {
  if (config.url === undefined) return {};
  const { url, type, headers, auth } = config;
  if (config.signIn) return oauthFor({ name, url, type, headers, signIn: config.signIn }, parts);
  if (!auth) return {};
  const signIn = auth.principalType === "user" ? adapterSignIn(auth, url) : undefined;
  return { tokens: adapterTokens(auth, { name, url }, parts.logger), signIn };
}

function oauthFor(
  service: OAuthService,
  { logger, store }: Parts,
): { tokens: Tokens; signIn: SignInMethod } {
  let isLoaded = false;
  const load = once(async () => {
    isLoaded = true;
    const { Grants } = await import("./oauth/grants.ts");
    const { OAuthSignIn } = await import("./oauth/oauth-sign-in.ts");
    const { grantTokens } = await import("./oauth/grant-tokens.ts");
    const grants = new Grants(service, store, logger);
    const signIn = new OAuthSignIn(grants, store);
    return { tokens: grantTokens(grants, signIn, logger), signIn };
  });
  const { per } = service.signIn;
  return {
    tokens: {
      isPersonal: per === "user",
      get: async (...args) => (await load()).tokens.get(...args),
      refused: async (...args) => (await load()).tokens.refused(...args),
    },
    signIn: {
      per,
      prepare: async (...args) => (await load()).signIn.prepare(...args),
      begin: async (...args) => (await load()).signIn.begin(...args),
      finish: async (...args) => (await load()).signIn.finish(...args),
      revoke: async (...args) => (await load()).signIn.revoke(...args),
      status: async (...args) => (await load()).signIn.status(...args),
      check: async (...args) => (await load()).signIn.check(...args),
      close: async () => (isLoaded ? (await load()).signIn.close() : undefined),
    },
  };
}
