import { isObject, type JsonObject } from "@internal/helpers";
import { parse } from "yaml";
import { PoolConfigError } from "../errors.ts";
import { withoutCycles } from "./cycles.ts";
import { flattenPathItem } from "./path-items.ts";

export type ApiDocument = JsonObject & { readonly paths: JsonObject };

// The parser's own limit, 100, is less than a large API has of one shared error response.
const MAX_ALIASES = 10_000;

/** An OpenAPI document from an object, or from JSON or YAML text. */
export function readDocument(spec: unknown, source: string): ApiDocument {
  const given = typeof spec === "string" ? parseText(spec, source) : spec;
  const document = isObject(given) ? withoutCycles(given) : {};
  if (isObject(document.paths)) {
    const items = Object.entries(document.paths).map(([path, item]) => [
      path,
      flattenPathItem(document, path, item),
    ]);
    return { ...document, paths: Object.fromEntries(items) };
  }
  throw new PoolConfigError(
    "invalid_spec",
    `${source} is not an OpenAPI document with "paths". Give the document as an object, as JSON or YAML text, or as an https URL. A file's path does not work: import the file.`,
  );
}

function parseText(text: string, source: string): unknown {
  const clean = text.replace(/^\uFEFF/, "");
  try {
    return JSON.parse(clean);
  } catch {
    // YAML is far slower, so it comes second.
  }
  try {
    // The check for repeated keys takes quadratic time, and JSON has none either.
    return parse(clean, {
      merge: true,
      uniqueKeys: false,
      maxAliasCount: MAX_ALIASES,
      logLevel: "error",
    });
  } catch (error) {
    const [cause] = (error as Error).message.split(/:?\n/, 1);
    throw new PoolConfigError("invalid_spec", `${source} is neither JSON nor YAML: ${cause}.`);
  }
}

/** Where a fetched document says that its API is. That may be relative to the document. */
export function baseUrlOf(document: ApiDocument, specUrl: string): string {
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
