import { INTERNAL_ERROR, type JSONRPCMessage } from "@modelcontextprotocol/client";
import type { SourceFailure } from "../../failure.ts";
import type { Excess } from "./read-lines.ts";

/** A line this far past the limit is taken never to end, and nothing else can follow it. */
export const ENDLESS_BYTES: number = 256 * 1024 ** 2;

// SDKs write a reply's id either before its result or after it.
const ID_FIRST =
  /^(?:data:)?\s*\{(?:\s*"jsonrpc":\s*"2.0",)?\s*"id":\s*"?(\d+)"?,(?:\s*"jsonrpc":\s*"2.0",)?\s*"(?:result|error)"/;
const ID_LAST = /,\s*"id":\s*"?(\d+)"?(?:,\s*"jsonrpc":\s*"2.0")?\s*\}\s*$/;

/** An error for the one request that an oversize line answers, if the line shows which that is. */
export function replyInPlaceOf(
  { head, tail }: Pick<Excess, "head" | "tail">,
  failure: SourceFailure,
): JSONRPCMessage | undefined {
  const [, id] = ID_FIRST.exec(head) ?? ID_LAST.exec(tail) ?? [];
  if (id === undefined) return undefined;
  const error = { code: INTERNAL_ERROR, message: failure.message, data: failure };
  return { jsonrpc: "2.0", id: Number(id), error };
}
