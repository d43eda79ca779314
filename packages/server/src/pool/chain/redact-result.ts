import type { CallToolResult } from "@modelcontextprotocol/server";
import { parseExact } from "../../core/exact-numbers.ts";
import { nestsDeeperThan } from "../../core/json.ts";
import type { Credential } from "../../sources/credentials/credential.ts";
import { SourceFailure } from "../../sources/failure.ts";

/** A result that is safe to pass on. Errors like to quote the credential that they turned down. */
export function redactResult(
  result: CallToolResult,
  credential: Credential,
  maxDepth: number,
): CallToolResult {
  if (nestsDeeperThan(result, maxDepth)) {
    throw new SourceFailure("too_large", `its reply nests over ${maxDepth} levels`);
  }
  if (!result.isError) return result;
  const text = credential.redact(JSON.stringify(result));
  try {
    return parseExact(text) as CallToolResult;
  } catch {
    // The secret stood outside a string, as a number does.
    return { isError: true, content: [{ type: "text", text }] };
  }
}
