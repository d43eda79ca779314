import type { Limits } from "../core/limits.ts";
import type { Logger } from "../core/logger.ts";
import { adapterTokens } from "./credentials/adapter-tokens.ts";
import { Credential } from "./credentials/credential.ts";
import { secretsIn } from "./credentials/secrets.ts";
import type { Tokens } from "./credentials/tokens.ts";
import { McpSource } from "./mcp/mcp-source.ts";
import type { ServiceConfig } from "./service-config.ts";
import type { Connector } from "./source.ts";

export interface ConnectorParts {
  readonly limits: Limits;
  readonly logger: Logger;
}

/** Chooses the kind of source, and of credential, that a service's config asks for. */
export function createConnector(
  name: string,
  config: ServiceConfig,
  parts: ConnectorParts,
): Connector {
  const secrets = secretsIn(config);
  const tokens = tokensFor(name, config, parts);
  return {
    isPersonal: tokens?.isPersonal ?? false,
    open: (person, events) =>
      new McpSource(config, new Credential(secrets, tokens, person), parts.limits, events),
  };
}

function tokensFor(
  name: string,
  config: ServiceConfig,
  { logger }: ConnectorParts,
): Tokens | undefined {
  if (config.url === undefined || !config.auth) return undefined;
  return adapterTokens(config.auth, { name, url: config.url }, logger);
}
