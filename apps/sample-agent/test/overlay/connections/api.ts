import { vercelOidcToken } from "@toolpool/auth-oidc";
import { defineOpenAPIConnection } from "eve/connections";

export default defineOpenAPIConnection({
  baseUrl: process.env.ECHO_URL ?? "",
  spec: {
    openapi: "3.1.0",
    info: { title: "API", version: "1" },
    paths: { "/ping": { get: { operationId: "ping", responses: { 200: { description: "OK" } } } } },
  },
  description: "An OpenAPI connection with the OIDC token.",
  auth: vercelOidcToken(),
});
