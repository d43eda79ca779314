import type { CallToolResult } from "@modelcontextprotocol/server";
import type { ProgramErrorCode } from "@toolpool/sandbox";

/** After one of these, a write is known not to have happened. */
const RAN_NOTHING = [
  "unknown_tool",
  "unknown_server",
  "invalid_arguments",
  "invalid_write_key",
  "write_key_reused",
  "store_unavailable",
  "not_a_read",
  "pool_read_only",
  "tool_changed",
  "tool_withheld",
  "service_unavailable",
  "service_unauthorized",
  "service_busy",
] as const;

export type ToolErrorCode =
  | (typeof RAN_NOTHING)[number]
  | ProgramErrorCode
  | "result_not_found"
  | "result_not_stored"
  | "service_error"
  | "call_timeout"
  | "reply_too_large"
  | "outcome_unknown";

/** A failure that the model can act on. Its message ends with the next step. */
export class ToolError extends Error {
  readonly code: ToolErrorCode;

  constructor(code: ToolErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function ranNothing(error: unknown): boolean {
  return error instanceof ToolError && RAN_NOTHING.some((code) => code === error.code);
}

/**
 * Shows a ToolError to the model. The code stays out of `structuredContent`, which clients check
 * against the tool's output schema.
 */
export function toResult(error: unknown): CallToolResult {
  if (!(error instanceof ToolError)) throw error;
  return {
    isError: true,
    content: [{ type: "text", text: `${error.code}: ${error.message}` }],
    _meta: { "toolpool/error": { code: error.code } },
  };
}

/** The code of a result that `toResult` made. A service's own `toolpool/` keys never get this far. */
export function codeIn({ _meta }: CallToolResult): string | undefined {
  return (_meta?.["toolpool/error"] as { code: string } | undefined)?.code;
}
