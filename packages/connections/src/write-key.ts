import { hash } from "node:crypto";
import type { McpClientConnectionDefinition } from "eve/connections";
import { PoolConfigError } from "./errors.ts";
import { checkFlag } from "./option-names.ts";

type ToolCall = NonNullable<McpClientConnectionDefinition["toolCall"]>;

/** The author's `toolCall`, with the write key if `idempotentWrites` asks for it. */
export function resolveToolCall(options: {
  readonly idempotentWrites?: boolean;
  readonly toolCall?: ToolCall;
}): ToolCall | undefined {
  const isKeyed = checkFlag(options.idempotentWrites, "idempotentWrites");
  return isKeyed ? withWriteKey(options.toolCall) : options.toolCall;
}

/**
 * Adds the pool server's reserved `_callId` argument. eve keeps `callId` when it replays a call, and
 * sends a provided argument to every tool, declared or not, in place of any that the model wrote.
 */
function withWriteKey(toolCall: ToolCall = {}): ToolCall {
  if (toolCall.providedArguments && "_callId" in toolCall.providedArguments) {
    throw new PoolConfigError(
      "invalid_option",
      '"idempotentWrites" provides "_callId". Remove one of the two.',
    );
  }
  return {
    ...toolCall,
    providedArguments: {
      ...toolCall.providedArguments,
      // A call may be replayed by a later release, so this formula must not change.
      _callId: ({ session, callId }) =>
        `eve1-${hash("sha256", JSON.stringify([session.id, callId]))}`,
    },
  };
}
