import type { QuickJSContext, QuickJSHandle } from "quickjs-emscripten-core";
import { MiB } from "../limits.ts";
import { failure, type ProgramFailure } from "../program.ts";

const MAX_VALUE_BYTES = 4 * MiB;
const MAX_DEPTH = 256;

/** JSON from the program, parsed within bounds that keep it harmless to the host. */
export function readJson(
  context: QuickJSContext,
  handle: QuickJSHandle,
  what: string,
): { readonly ok: true; readonly value: unknown; readonly json: string } | ProgramFailure {
  const json = context.getString(handle);
  if (Buffer.byteLength(json) <= MAX_VALUE_BYTES) {
    const value: unknown = JSON.parse(json);
    if (isWithinDepth(value, MAX_DEPTH)) return { ok: true, value, json };
  }
  return failure(
    "value_too_large",
    `${what} is over ${MAX_VALUE_BYTES / MiB} MiB, or nests over ${MAX_DEPTH} levels. Reduce it first.`,
  );
}

function isWithinDepth(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((child) => isWithinDepth(child, levels - 1));
}
