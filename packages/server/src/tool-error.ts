import type { CallToolResult } from "@modelcontextprotocol/server";
import type { ProgramErrorCode } from "@toolpool/sandbox";

export type ToolErrorCode =
  | ProgramErrorCode
  | "unknown_tool"
  | "unknown_server"
  | "invalid_arguments"
  | "not_a_read"
  | "result_not_found"
  | "result_not_stored"
  | "pool_read_only"
  | "tool_changed"
  | "service_unavailable"
  | "service_unauthorized"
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
