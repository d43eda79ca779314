import type { Person } from "../core/call-context.ts";
import type { Limits } from "../core/limits.ts";
import type { Logger } from "../core/logger.ts";
import type { Store } from "../store/store.ts";
import { adapterTokens } from "./credentials/adapter-tokens.ts";
import { Credential } from "./credentials/credential.ts";
import { secretsIn } from "./credentials/secrets.ts";
import type { Tokens } from "./credentials/tokens.ts";
import { FunctionSource } from "./functions/function-source.ts";
import { McpSource } from "./mcp/mcp-source.ts";
import { ApiKeeper } from "./openapi/api-keeper.ts";
import { ApiSource } from "./openapi/api-source.ts";
import type { ServiceConfig } from "./service-config.ts";
import { adapterSignIn } from "./sign-in/adapter-sign-in.ts";
import { grantTokens } from "./sign-in/grant-tokens.ts";
import { Grants } from "./sign-in/grants.ts";
import { OAuthSignIn } from "./sign-in/oauth-sign-in.ts";
import type { SignInMethod } from "./sign-in/sign-in-method.ts";
import type { Connector, Source, SourceEvents } from "./source.ts";

export interface ConnectorParts {
  readonly limits: Limits;
  readonly logger: Logger;
  readonly store: Store;
}

/** Chooses the kind of source, and of credential, that a service's config asks for. */
export function createConnector(
  name: string,
  config: ServiceConfig,
  parts: ConnectorParts,
): Connector {
  const secrets = secretsIn(config);
  const { tokens, signIn } = credentialsFor(name, config, parts);
  const create = sourceMaker(config, parts.limits);
  return {
    isPersonal: tokens?.isPersonal ?? false,
    signIn,
    open: (person, events) => create(new Credential(secrets, tokens, person), person, events),
  };
}

function sourceMaker(
  config: ServiceConfig,
  limits: Limits,
): (credential: Credential, person: Person | undefined, events: SourceEvents) => Source {
  if ("functions" in config) return () => new FunctionSource(config, limits);
  if (!("openapi" in config)) {
    return (credential, _person, events) => new McpSource(config, credential, limits, events);
  }
  const keeper = new ApiKeeper(config, limits);
  return (credential, person) =>
    new ApiSource({ keeper, credential, limits, isPersonal: !!person });
}

function credentialsFor(
  name: string,
  config: ServiceConfig,
  { logger, store }: ConnectorParts,
): { tokens?: Tokens; signIn?: SignInMethod | undefined } {
  if (config.url === undefined) return {};
  const { url, type, headers, auth } = config;
  if (config.signIn) {
    const grants = new Grants({ name, url, type, headers, signIn: config.signIn }, store);
    const signIn = new OAuthSignIn(grants, store, logger);
    return { tokens: grantTokens(grants, signIn, logger), signIn };
  }
  if (!auth) return {};
  const signIn = auth.principalType === "user" ? adapterSignIn(auth, url) : undefined;
  return { tokens: adapterTokens(auth, { name, url }, logger), signIn };
}
