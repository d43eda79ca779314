import {
  type ApiDocument,
  classOperations,
  listOperations,
  type Operation,
  restrictedBy,
  routeOf,
} from "@internal/openapi";
import { PoolConfigError } from "../errors.ts";

export interface Overrides {
  /** Operations that only read despite their method or their name: tool names, ids, or `"POST /search"`. */
  readonly reads?: readonly string[];
  /**
   * Operations that write despite their method. This wins over `reads`.
   *
   * An entry of either list that names no operation is an error.
   */
  readonly writes?: readonly string[];
}

/** Each operation under the name that eve gives its tool, classed as a read or a write. */
export function classify(document: ApiDocument, overrides: Overrides): Map<string, Operation> {
  const operations = listOperations(document);
  const reads = named(operations, overrides.reads, "reads");
  const writes = named(operations, overrides.writes, "writes");
  const classed = classOperations(document, operations, { reads, writes }).operations;
  return new Map(classed.map((operation) => [operation.name, operation]));
}

function named(
  operations: readonly Operation[],
  entries: readonly string[] = [],
  option: keyof Overrides,
): Set<Operation> {
  if (!Array.isArray(entries) || entries.some((entry) => typeof entry !== "string")) {
    throw new PoolConfigError("invalid_option", `"${option}" must be a list of operations.`);
  }
  return new Set(
    entries.flatMap((entry: string) => {
      const isNamed = (one: Operation) => [one.name, one.operationId, routeOf(one)].includes(entry);
      const found = operations.filter(option === "writes" ? restrictedBy(entry) : isNamed);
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
