import { gateWrites as gateConnectaWrites } from "@toolpool/approval";
import { PoolConfigError, poolConnection } from "@toolpool/connections";
import {
  type AuthorizationDefinition,
  type DynamicConnectionResult,
  type DynamicSentinel,
  defineDynamic,
  type McpClientConnectionDefinition,
} from "eve/connections";
import { connectaEndpoint, selectPool } from "./endpoint.ts";
import {
  type ConnectaConnectionOptions,
  type ConnectaPoolSelector,
  refuseUnknownOptions,
  tokenSource,
} from "./options.ts";

type DynamicConnection = DynamicSentinel<DynamicConnectionResult>;

/** `poolConnection` with Connecta's variables, for `agent/connections/<name>.ts`. */
export function connectaConnection(
  options: ConnectaConnectionOptions & { pool: ConnectaPoolSelector },
): DynamicConnection;
export function connectaConnection(
  options: ConnectaConnectionOptions & { pool?: string },
): McpClientConnectionDefinition;
export function connectaConnection(
  options: ConnectaConnectionOptions,
): McpClientConnectionDefinition | DynamicConnection;
export function connectaConnection(
  options: ConnectaConnectionOptions,
): McpClientConnectionDefinition | DynamicConnection {
  refuseUnknownOptions(options);
  const { url, pool, description, gateWrites, approval } = options;
  const connect = (name: string | undefined, instanceKey?: string) => {
    const connection = poolConnection({
      url: connectaEndpoint({ url, pool: name }),
      allowInsecureHttp: true,
      getToken: tokenSource(options),
      description,
      gateWrites,
      approval,
      instanceKey,
    });
    // Connecta's package gives eve the policy itself, with eve's own prompt.
    const policy = approval ?? (gateWrites ? gateConnectaWrites : connection.approval);
    return Object.assign(connection, { approval: policy });
  };

  if (typeof pool !== "function") return explainStaleBuild(connect(pool));
  // Not poolConnection's own selector, which would need CONNECTA_URL at build time.
  return defineDynamic(async (ctx) => {
    const selected = await selectPool(pool, ctx);
    return connect(selected, selected);
  });
}

/** poolConnection's message names its own variable. */
function explainStaleBuild(
  connection: McpClientConnectionDefinition,
): McpClientConnectionDefinition {
  const provider = connection.auth as AuthorizationDefinition;
  const getToken: typeof provider.getToken = (request) =>
    provider.getToken(request).catch((error: unknown) => {
      if (!PoolConfigError.is(error)) throw error;
      throw new PoolConfigError(error.code, error.message.replace("TOOLPOOL_URL", "CONNECTA_URL"));
    });
  // In place, because eve has marked this object as one of its own.
  return Object.assign(connection, { auth: { ...provider, getToken } });
}
