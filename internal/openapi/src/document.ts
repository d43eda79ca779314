import { isObject, type JsonObject } from "@internal/helpers";
import { withoutCycles } from "./cycles.ts";
import { parseYaml } from "./parse-yaml.ts";
import { flattenPathItem } from "./path-items.ts";

export type ApiDocument = JsonObject & { readonly paths: JsonObject };

/** Why a document cannot be read, in words that follow the document's name. */
export class DocumentError extends Error {}

/**
 * An OpenAPI document from an object, or from JSON or YAML text.
 *
 * @example readDocument("paths: { /notes: { get: {} } }").paths
 */
export function readDocument(spec: unknown): ApiDocument {
  const document =
    typeof spec === "string" ? parseText(spec) : isObject(spec) && withoutCycles(spec);
  if (!isObject(document) || !isObject(document.paths)) {
    throw new DocumentError('is not an OpenAPI document with "paths"');
  }
  const items = Object.entries(document.paths).map(([path, item]) => [
    path,
    flattenPathItem(document, path, item),
  ]);
  return { ...document, paths: Object.fromEntries(items) };
}

function parseText(text: string): unknown {
  const clean = text.replace(/^\uFEFF/, "");
  try {
    return JSON.parse(clean);
  } catch {
    // YAML is far slower, so it comes second.
  }
  try {
    return parseYaml(clean);
  } catch (error) {
    const [cause] = (error as Error).message.split(/:?\n/, 1);
    throw new DocumentError(`is neither JSON nor YAML: ${cause}`);
  }
}

/**
 * Where a document says that its API is. That may be relative to the document.
 *
 * @example baseUrlOf({ servers: [{ url: "/v1" }] }, "https://a.test/api.json") // "https://a.test/v1"
 */
export function baseUrlOf(document: JsonObject, specUrl: string): string {
  const { servers, host, basePath, schemes } = document;
  const server = [servers].flat().find((entry) => isObject(entry) && typeof entry.url === "string");
  if (isObject(server)) {
    const variables = isObject(server.variables) ? server.variables : {};
    const url = String(server.url).replace(/\{([^{}]+)\}/g, (whole, name: string) => {
      const variable = variables[name];
      return isObject(variable) ? String(variable.default) : whole;
    });
    return new URL(url, specUrl).href;
  }

  const from = new URL(specUrl);
  const listed = ["https", "http"].find((scheme) => [schemes].flat().includes(scheme));
  const protocol = listed ? `${listed}:` : from.protocol;
  const url = new URL(`${protocol}//${typeof host === "string" && host ? host : from.host}`);
  if (typeof basePath === "string") url.pathname = basePath;
  return url.href;
}
