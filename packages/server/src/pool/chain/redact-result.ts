import type { CallToolResult } from "@modelcontextprotocol/server";
import type { CallContext } from "../../core/call-context.ts";
import { parseExact } from "../../core/exact-numbers.ts";
import { inTurnFor } from "../../core/heavy-work.ts";
import { nestsDeeperThan } from "../../core/json.ts";
import type { Credential } from "../../sources/credentials/credential.ts";
import { SourceFailure } from "../../sources/failure.ts";

/** A result that is safe to pass on. Errors like to quote the credential that they turned down. */
export async function redactResult(
  result: CallToolResult,
  credential: Credential,
  maxDepth: number,
): Promise<CallToolResult> {
  if (nestsDeeperThan(result, maxDepth)) {
    throw new SourceFailure("too_large", `its reply nests over ${maxDepth} levels`);
  }
  if (!result.isError) return result;
  return inTurnFor(result, () => {
    const text = credential.redact(JSON.stringify(result));
    try {
      return parseExact(text) as CallToolResult;
    } catch {
      // The secret stood outside a string, as a number does.
      return { isError: true, content: [{ type: "text", text }] };
    }
  });
}

/**
 * The context to give a source, whose news of progress may quote the credential too.
 *
 * @example source.call(tool, args, redactingProgress(context, source.credential))
 */
export function redactingProgress(context: CallContext, credential: Credential): CallContext {
  const { onProgress } = context;
  if (!onProgress) return context;
  return {
    ...context,
    onProgress: ({ message, ...rest }) =>
      onProgress({ ...rest, ...(message && { message: credential.redact(message) }) }),
  };
}
