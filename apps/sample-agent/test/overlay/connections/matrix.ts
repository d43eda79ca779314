import { connectToken } from "@toolpool/auth-connect";
import { connectUser } from "@toolpool/auth-connect/user";
import { envToken } from "@toolpool/auth-env";
import { vercelOidcToken } from "@toolpool/auth-oidc";
import { apiConnection, poolConnection } from "@toolpool/connections";
import { defineDynamic, defineMcpClientConnection, defineOpenAPIConnection } from "eve/connections";

const adapters = {
  env: envToken("ECHO_TOKEN"),
  oidc: vercelOidcToken(),
  app: connectToken("echo/support"),
  person: connectUser("echo/support"),
};
const spec = { openapi: "3.1.0", paths: { "/ping": { get: { operationId: "ping" } } } };

/** Each adapter in each kind of connection, for the one caller who tests them. */
export default defineDynamic(({ session }) => {
  if (!session.auth.current?.principalId.endsWith(":matrix")) return null;
  const url = process.env.ECHO_URL ?? "";
  const entries = Object.entries(adapters).flatMap(([name, auth]) => {
    const shared = { auth, description: "An echo.", instanceKey: name };
    return [
      [`${name}-pooled`, poolConnection({ ...shared, url })],
      [`${name}-mcp`, defineMcpClientConnection({ ...shared, url })],
      [`${name}-openapi`, defineOpenAPIConnection({ ...shared, spec, baseUrl: url })],
      [`${name}-classed`, apiConnection({ ...shared, spec, baseUrl: url })],
    ] as const;
  });
  return Object.fromEntries(entries);
});
