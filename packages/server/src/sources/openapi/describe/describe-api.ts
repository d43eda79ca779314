import type { JsonObject } from "@internal/helpers";
import {
  type ApiDocument,
  aliasesOf,
  listOperations,
  type Route,
  whyUnread,
} from "@internal/openapi";
import type { ApiConfig } from "../../service-config.ts";
import { RETURNS } from "../../source.ts";
import { badDocument } from "../load-document.ts";
import { type ApiRequest, buildRequest } from "../request/build-request.ts";
import type { Endpoint } from "../request/endpoint.ts";
import { classify } from "./classify.ts";
import { type Described, describeOperation } from "./describe-operation.ts";
import { type ReplyType, ReturnTypes } from "./return-type.ts";
import { Schemas } from "./schemas.ts";
import { serverOf } from "./servers.ts";

export type NamedApi = ApiConfig & { readonly name: string };

/** What is kept of a document. */
export interface Api {
  readonly tools: readonly JsonObject[];
  readonly aliases: ReadonlyMap<string, readonly string[]>;
  readonly warnings: readonly string[];
  readonly requestFor: (tool: string, args: JsonObject) => Promise<ApiRequest | undefined>;
}

const TOOL_SCHEMA_BYTES = 64 * 1024;
const LEAST_TOOL_SCHEMA_BYTES = 1024;
const ALL_SCHEMAS_BYTES = 8 * 1024 * 1024;
const MAX_NAMED = 10;

/**
 * An OpenAPI document as tools. It throws a `SourceFailure` if it is unusable.
 *
 * @example describeApi(document, config, 50_000).tools.length
 */
export function describeApi(document: ApiDocument, config: NamedApi, maxTools: number): Api {
  const server = serverOf(document, config);
  if ("problem" in server) throw badDocument(server.problem);
  const listed = listOperations(document).filter(({ path }) => !path.startsWith("x-"));
  if (listed.length > maxTools) {
    throw badDocument(`has over ${maxTools} operations. Raise limits.maxServiceTools`);
  }

  const { operations, warnings } = classify(document, listed, config);
  const described: Described[] = [];
  const leftOut: string[] = [];
  const returnTypes = new ReturnTypes(document);
  for (const operation of operations) {
    const one = describeOperation(document, operation, config, server.url);
    if ("problem" in one) leftOut.push(`${operation.name} is left out: it ${one.problem}.`);
    else described.push(returning(one, returnTypes.of(operation.declared)));
  }
  warnings.push(...leftOut.slice(0, MAX_NAMED));
  if (leftOut.length > MAX_NAMED) warnings.push(`${leftOut.length - MAX_NAMED} more are left out.`);

  const schemas = new Schemas(document);
  const tools = toolsOf(described, schemas);
  const items = Object.entries(document.paths).map(([path, item]) => ({ ...Object(item), path }));
  const broken = [...items.flatMap(({ $ref }) => $ref ?? []), ...schemas.brokenRefs];
  if (broken.length > 0) {
    const reasons = broken.slice(0, MAX_NAMED).map((ref) => whyUnread(document, ref));
    warnings.push(
      `A path that needs one of these is left out, and a value is not checked: ${reasons.join("; ")}.`,
    );
  }
  const unusual = items.filter((item) => item.query ?? item.additionalOperations);
  if (unusual.length > 0) {
    const paths = unusual.slice(0, MAX_NAMED).map(({ path }) => path);
    warnings.push(`QUERY and additionalOperations are not tools: ${paths.join(", ")}.`);
  }
  if (listed.length === 0) warnings.push("The document has no operations.");

  const endpoints = new Map(described.map(({ endpoint }) => [endpoint.name, endpoint]));
  const routes = operations.map(({ name, method, path, readOnly, pathValues }) => ({
    name,
    method,
    path,
    readOnly,
    pathValues,
  }));
  const aliases = new Map(operations.map((one) => [one.name, aliasesOf(one)]));
  return { tools, aliases, warnings, requestFor: requester(endpoints, routes, config) };
}

function returning(described: Described, type: ReplyType | undefined): Described {
  return type
    ? { ...described, tool: { ...described.tool, _meta: { [RETURNS]: type } } }
    : described;
}

/** Where many operations share large schemas, each tool shows less of them. */
function toolsOf(described: readonly Described[], schemas: Schemas): JsonObject[] {
  for (let budget = TOOL_SCHEMA_BYTES; ; budget /= 2) {
    const tools: JsonObject[] = [];
    let total = 0;
    for (const { tool, args } of described) {
      const { schema, bytes } = schemas.inputSchema(args, budget);
      total += bytes;
      if (total > ALL_SCHEMAS_BYTES && budget > LEAST_TOOL_SCHEMA_BYTES) break;
      tools.push({ ...tool, inputSchema: schema });
    }
    if (tools.length === described.length) return tools;
  }
}

/** Made apart from `describeApi`, whose scope would keep the whole document in memory. */
function requester(
  endpoints: ReadonlyMap<string, Endpoint>,
  routes: readonly Route[],
  { headers }: ApiConfig,
): Api["requestFor"] {
  return async (tool, args) => {
    const endpoint = endpoints.get(tool);
    return endpoint && buildRequest(endpoint, args, { headers, routes });
  };
}
