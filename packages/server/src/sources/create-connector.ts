import { KnownSecrets } from "@internal/helpers";
import type { Limits } from "../core/limits.ts";
import { once } from "../core/once.ts";
import { Credential, type Tokens } from "./credentials/credential.ts";
import { doubtfulIn, secretsIn } from "./credentials/secrets.ts";
import { FunctionSource } from "./functions/function-source.ts";
import type { ServiceConfig } from "./service-config.ts";
import type { Connector } from "./source.ts";

export interface ConnectorParts {
  readonly limits: Limits;
  readonly tokens?: Tokens | undefined;
  /** Those of the other services, to which this one's are added. */
  readonly secrets?: KnownSecrets;
}

/**
 * Chooses the kind of source that a service's config asks for. Its code loads on first use: a
 * process that only searches saved catalogs needs no MCP client or HTTP client.
 */
export function createConnector(
  name: string,
  config: ServiceConfig,
  parts: ConnectorParts,
): Connector {
  const secrets = {
    known: (parts.secrets ?? new KnownSecrets()).add(secretsIn(config)),
    doubtful: new KnownSecrets().add(doubtfulIn(config)),
  };
  const { tokens } = parts;
  return {
    isPersonal: tokens?.isPersonal ?? false,
    isProgram: "command" in config,
    isShared: config.shared === true || "functions" in config,
    credentialOf: (person) => new Credential(secrets, tokens, person),
    open: opener(name, config, parts),
  };
}

function opener(
  name: string,
  config: ServiceConfig,
  { limits, tokens }: ConnectorParts,
): Connector["open"] {
  if ("functions" in config)
    return async (credential) => new FunctionSource(config, credential, limits);
  if (!("openapi" in config)) {
    return async (credential, events) => {
      const { McpSource } = await import("./mcp/mcp-source.ts");
      return new McpSource(config, credential, limits, events);
    };
  }
  const keeperOf = once(async () => {
    const { ApiKeeper } = await import("./openapi/api-keeper.ts");
    return new ApiKeeper({ ...config, name }, limits);
  });
  const isPersonal = tokens?.isPersonal ?? false;
  return async (credential) => {
    const { ApiSource } = await import("./openapi/api-source.ts");
    return new ApiSource({ keeper: await keeperOf(), credential, limits, isPersonal });
  };
}
