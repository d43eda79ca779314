import { hash } from "node:crypto";
import { withoutQuery } from "@internal/helpers";
import { type ApiDocument, baseUrlOf, routeOf } from "@internal/openapi";
import {
  type DynamicConnectionResult,
  type DynamicSentinel,
  defineDynamic,
  defineOpenAPIConnection,
  type OpenAPIConnectionDefinition,
} from "eve/connections";
import { type ApprovalOptions, resolveApproval } from "../approval.ts";
import { resolveHeaders } from "../callbacks.ts";
import { type CredentialOptions, resolveAuth } from "../credential.ts";
import { checkFlag, refuseUnknownOptions } from "../option-names.ts";
import { redactedToolCall, sendingHeaders } from "../sent-secrets.ts";
import { apiApproval } from "./api-approval.ts";
import { documentForEve } from "./document-for-eve.ts";
import { checkSpecUrl, fetchDocument } from "./fetch-document.ts";
import { applyFilter, checkFilter, filterFor } from "./operation-filter.ts";
import { classify, type Overrides } from "./operations.ts";
import { readSpec } from "./read-spec.ts";
import { unsendable, withheldWarning } from "./unsendable.ts";

export interface ApiConnectionOptions
  extends ApprovalOptions,
    Overrides,
    Pick<CredentialOptions, "auth">,
    Omit<OpenAPIConnectionDefinition, "spec" | "auth" | "approval"> {
  /**
   * OpenAPI 3.x or Swagger 2.0: an object, JSON or YAML text, or a URL.
   *
   * A URL is fetched with no credential, within 5 redirects, 10 seconds and 32 MiB, and up to 100
   * are kept for 5 minutes. After a failure the last good copy stays, and the next try is 30
   * seconds later. With no copy, the turn goes on without this connection.
   *
   * eve cannot send a parameter that is an object or a joined list, or a path with a query or a
   * repeated `{name}`, so such a call is refused. So is one whose own `servers` lack the document's
   * first, unless there is a `baseUrl`.
   */
  readonly spec: string | Record<string, unknown>;
  /** Gives the app's token for each request. Without this or `auth`, no credential is sent. */
  readonly getToken?: CredentialOptions["getToken"];
  /** Hides every write from the model, and refuses one that is called anyway. */
  readonly readOnly?: boolean;
}

export type DynamicApiConnection = DynamicSentinel<DynamicConnectionResult>;

const OPTION_NAMES: Record<keyof ApiConnectionOptions, true> = {
  approval: true,
  auth: true,
  baseUrl: true,
  description: true,
  gateWrites: true,
  getToken: true,
  headers: true,
  instanceKey: true,
  operations: true,
  readOnly: true,
  reads: true,
  spec: true,
  toolCall: true,
  writes: true,
};

/** How each connection with a URL gets its definition. eve cannot nest dynamic connections. */
export const apiLoaders = new WeakMap<object, () => Promise<OpenAPIConnectionDefinition | null>>();

/**
 * eve's OpenAPI connection, with each operation classed as a read or a write.
 * It is static for an inline document, and dynamic for a URL.
 *
 * @example
 * export default apiConnection({
 *   spec: "https://billing.example.com/openapi.yaml",
 *   description: "Invoices and payments.",
 * });
 */
export function apiConnection(
  options: ApiConnectionOptions & { readonly spec: Record<string, unknown> },
): OpenAPIConnectionDefinition;
export function apiConnection(
  options: ApiConnectionOptions,
): OpenAPIConnectionDefinition | DynamicApiConnection;
export function apiConnection(
  options: ApiConnectionOptions,
): OpenAPIConnectionDefinition | DynamicApiConnection {
  refuseUnknownOptions(options, OPTION_NAMES);
  const { spec, description, headers, toolCall } = options;
  const readOnly = checkFlag(options.readOnly, "readOnly");
  checkFilter(options.operations);
  const approval = resolveApproval(options);
  const auth = resolveAuth(options);
  let lastWarning: string | undefined;

  function define(document: ApiDocument, baseUrl: string | undefined): OpenAPIConnectionDefinition {
    const operations = classify(document, options);
    const all = [...operations.values()];
    const withheld = unsendable(document, all);
    const filtered = applyFilter(all, options.operations);
    const wanted = filtered.allowed.filter((one) => one.readOnly || !readOnly);
    const warning = [filtered.warning, withheldWarning(wanted, withheld)]
      .filter(Boolean)
      .join("\n");
    if (warning && warning !== lastWarning) console.warn(warning);
    lastWarning = warning;
    const offered = wanted.filter(({ name }) => !withheld.has(name));
    // eve refuses a paused call whose instanceKey has changed, so none moves to another route.
    const table = all.map((one) => [one.name, routeOf(one)]);
    const routes = hash("sha256", JSON.stringify([baseUrl ?? null, table]));
    return defineOpenAPIConnection({
      spec: documentForEve(document, all),
      baseUrl,
      description,
      auth,
      headers:
        headers &&
        (async (ctx) => sendingHeaders(await resolveHeaders(headers, ctx), baseUrl ?? "")),
      toolCall: redactedToolCall(toolCall),
      instanceKey: `${options.instanceKey ?? "api"}:${routes.slice(0, 16)}`,
      operations: filterFor(offered, all, options.operations),
      approval: apiApproval(approval, operations, {
        document,
        readOnly,
        withheld,
        hasBaseUrl: Boolean(options.baseUrl),
      }),
    });
  }

  if (typeof spec !== "string" || !/^\s*https?:\/\//i.test(spec)) {
    return define(readSpec(spec), options.baseUrl);
  }

  // eve is given our copy of the document. In one that it fetched itself, a read could be a write.
  const url = checkSpecUrl(spec);
  async function load(): Promise<OpenAPIConnectionDefinition | null> {
    const document = await fetchDocument(url);
    if (!document) return null;
    try {
      return define(document, options.baseUrl ?? baseUrlOf(document, url));
    } catch (error) {
      // The provider's change to its document must not stop the agent's other work.
      console.warn(
        `[toolpool] Left out the API at ${withoutQuery(url)}: ${(error as Error).message}`,
      );
      return null;
    }
  }
  const connection = defineDynamic(load);
  apiLoaders.set(connection, load);
  return connection;
}
