import type { CallToolResult } from "@modelcontextprotocol/client";
import { parseExact } from "../../core/exact-numbers.ts";
import { clip } from "../../core/text.ts";
import { ToolError } from "../../core/tool-error.ts";
import type { Credential } from "../../sources/credentials/credential.ts";
import type { FailureKind, ServiceFailure } from "../../sources/failure.ts";
import { BARE_DATA } from "../../sources/mcp/transports/parse-message.ts";

const MAX_REASON_BYTES = 2000;
const MAY_HAVE_RUN: readonly FailureKind[] = ["dropped", "timeout", "too_large", "invalid_reply"];

/** A service's result, less what speaks of the service's own connection to the pool. */
export function passOn(result: CallToolResult, credential: Credential): CallToolResult {
  const { _meta = {}, [BARE_DATA]: bare, ...rest } = result;
  if (bare !== undefined) rest.structuredContent = bare;
  // eve would read a service's sign-in challenge as the pool's, and drop a good token.
  const meta = Object.entries(_meta).filter(
    ([key]) => !/^(?:mcp|io\.modelcontextprotocol|toolpool)\//.test(key),
  );
  const passed = { ...rest, ...(meta.length > 0 && { _meta: Object.fromEntries(meta) }) };
  // Errors like to quote the credential that they turned down.
  if (!passed.isError) return passed;
  const text = credential.redact(JSON.stringify(passed));
  try {
    return parseExact(text) as CallToolResult;
  } catch {
    // The secret stood outside a string, as a number does.
    return { isError: true, content: [{ type: "text", text }] };
  }
}

/** A failed call in the model's terms: what is known to have happened, and the next step. */
export function explain(
  failure: ServiceFailure,
  call: { readonly service: string; readonly readOnly: boolean },
  credential: Credential,
): ToolError {
  const service = `The service "${call.service}"`;
  const reason = clip(credential.redact(failure.message), MAX_REASON_BYTES);
  if (!call.readOnly && MAY_HAVE_RUN.includes(failure.kind)) {
    return new ToolError(
      "outcome_unknown",
      `${service} gave no usable answer (${reason}). The write may or may not have happened. Check with a read before you repeat it.`,
    );
  }
  switch (failure.kind) {
    case "unauthorized":
      return new ToolError(
        "service_unauthorized",
        `${service} did not accept the pool's credential (${reason}), so nothing ran. Tell the user that the pool's operator must fix it.`,
      );
    case "timeout":
      return new ToolError("call_timeout", `${service} did not answer in time. Ask for less.`);
    case "too_large":
      return new ToolError(
        "reply_too_large",
        `${service} sent too much (${reason}). Ask for less.`,
      );
    case "rejected":
    case "error_reply":
    case "invalid_reply":
      return new ToolError(
        "service_error",
        `${service} failed the call (${reason}). Correct the arguments if they are the cause, or tell the user.`,
      );
    case "unreachable":
    case "session_expired":
    case "dropped":
      return new ToolError(
        "service_unavailable",
        `${service} is unavailable (${reason}), and nothing was changed. Try again later.`,
      );
  }
}
