import { isObject } from "@internal/helpers";
import { PoolConfigError } from "../errors.ts";
import type { ApiDocument } from "./document.ts";
import { METHODS } from "./path-items.ts";

export interface Operation {
  /** The tool's name in eve, without the connection's prefix. */
  readonly name: string;
  readonly operationId: string | undefined;
  readonly method: string;
  readonly path: string;
  readonly readOnly: boolean;
  /** It names servers of its own, and not the document's first. eve ignores them. */
  readonly hasOtherServer: boolean;
}

export interface Overrides {
  /** Operations that only read despite their method: tool names, ids, or `"POST /search"`. */
  readonly reads?: readonly string[];
  /** Operations that write despite their method. This wins over `reads`. */
  readonly writes?: readonly string[];
}

const READ_METHODS = new Set(["GET", "HEAD", "OPTIONS"]);
const MAX_NAME = 64;

/** Each operation under the name that eve gives its tool, classed as a read or a write. */
export function classify(document: ApiDocument, overrides: Overrides): Map<string, Operation> {
  const operations = listOperations(document);
  const reads = named(operations, overrides.reads, "reads");
  const writes = named(operations, overrides.writes, "writes");
  return new Map(
    operations.map((operation) => {
      const readOnly = (operation.readOnly || reads.has(operation)) && !writes.has(operation);
      return [operation.name, { ...operation, readOnly }];
    }),
  );
}

export function routeOf({ method, path }: Operation): string {
  return `${method} ${path}`;
}

function listOperations({ paths, servers }: ApiDocument): Operation[] {
  const [mainServer] = serverUrls(servers);
  const operations: Operation[] = [];
  const taken = new Set<string>();
  const nextSuffix = new Map<string, number>();
  for (const [path, item] of Object.entries(paths)) {
    if (!isObject(item)) continue;
    for (const key of METHODS) {
      const declared = item[key];
      if (!isObject(declared)) continue;
      const id = declared.operationId;
      const operationId = typeof id === "string" && id !== "" ? id : undefined;
      const words = path.replace(/[{}]/g, "").match(/[a-z\d]+/gi) ?? [];
      const wanted = toolName(operationId ?? "") || toolName([key, ...words].join("_"));

      let name = wanted;
      for (let n = nextSuffix.get(wanted) ?? 2; taken.has(name); nextSuffix.set(wanted, ++n)) {
        name = `${wanted.slice(0, MAX_NAME - `_${n}`.length)}_${n}`;
      }
      taken.add(name);
      const method = key.toUpperCase();
      const own = serverUrls(declared.servers ?? item.servers);
      const hasOtherServer = own.length > 0 && !own.some((url) => url === mainServer);
      operations.push({
        name,
        operationId,
        method,
        path,
        hasOtherServer,
        readOnly: READ_METHODS.has(method),
      });
    }
  }
  return operations;
}

function serverUrls(servers: unknown): string[] {
  return [servers]
    .flat()
    .filter(isObject)
    .map(({ url }) => String(url).replace(/\/$/, ""));
}

function toolName(text: string): string {
  const trimmed = /[a-z\d](?:.*[a-z\d])?/i.exec(text.replace(/[^\w-]+/g, "_"));
  return trimmed?.[0].slice(0, MAX_NAME) ?? "";
}

function named(
  operations: readonly Operation[],
  entries: readonly string[] = [],
  option: keyof Overrides,
): Set<Operation> {
  if (!Array.isArray(entries)) {
    throw new PoolConfigError("invalid_option", `"${option}" must be a list of operations.`);
  }
  return new Set(
    entries.flatMap((entry: string) => {
      const found = operations.filter((operation) =>
        [operation.name, operation.operationId, routeOf(operation)].includes(entry),
      );
      // A misspelt "writes" entry, or a "reads" entry that covers too much, would skip an approval.
      if (found.length === 1 || (found.length > 1 && option === "writes")) return found;
      const problem = found.length === 0 ? "no operation" : found.map(routeOf).join(" and ");
      throw new PoolConfigError(
        "invalid_option",
        `"${option}" has ${JSON.stringify(entry)}, which names ${problem}. Give one operation's tool name, operationId, or method and path, such as "POST /search".`,
      );
    }),
  );
}
