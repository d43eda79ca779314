import {
  dataForEve,
  isAnnotatedAsRead,
  type JsonObject,
  modelSchema,
  originalArguments,
  unquoteLongNumbers,
  WANTS_COMPACT,
} from "@internal/helpers";
import { defaultModelOutput, modelTextOf, outputOf } from "@internal/mcp";
import { DiscoveryError } from "@toolpool/discovery";
import type { ConnectionToolCallDefinition } from "eve/connections";
import { defineTool, type ToolContext, type ToolDefinition } from "eve/tools";
import type { ApprovalConfiguration } from "eve/tools/approval";
import { clearedCall, programOf, requestedAt } from "../calls/cleared-calls.ts";
import { notePartialList } from "../calls/partial-lists.ts";
import { callTool } from "../mcp/call-tool.ts";
import type { Features } from "../mcp/features.ts";
import type { ListedTool } from "../mcp/list-tools.ts";
import { selectionChanged } from "../selection.ts";
import { authorized, type SelectedPool } from "./authorize.ts";
import { finishPlan } from "./finish-plan.ts";
import { inputSchemaOf } from "./input-schema.ts";
import { innerName, labelsFor } from "./labels.ts";
import { requireSameSession } from "./lost-session.ts";
import { withProgress } from "./progress.ts";
import { resolveProvided, schemaWithoutProvided, withoutProvided } from "./provided-arguments.ts";
import { toolApproval } from "./tool-approval.ts";

// As long as eve gives a connection's call.
const CALL_TIMEOUT_MS = 5 * 60_000;
const WHOLE = { "toolpool/whole": true };
const COMPACT = { [WANTS_COMPACT]: true };
// These answer at once. eve streams the result of a tool that reports progress twice.
const QUICK = ["search_tools", "describe_tool", "read_result"];
const GO_ON =
  "Part of its plan may have run. Send exactly the same program again: it goes on where it stopped, and no write runs twice.";

export interface ToolSettings {
  readonly pool: SelectedPool;
  /** Tells the pool from any other that the definition could select. */
  readonly poolId: string;
  readonly features: Features;
  readonly approvalFor: (tool: ListedTool) => ApprovalConfiguration;
  readonly toolCall: ConnectionToolCallDefinition;
}

/** One of an endpoint's tools as an eve tool. It has no `outputSchema`, which eve would describe. */
export function definePoolTool(
  tool: ListedTool,
  { pool, poolId, features, approvalFor, toolCall }: ToolSettings,
  deferred: boolean,
): ToolDefinition {
  const { providedArguments: provided = {}, toModelOutput } = toolCall;
  const isToolpool = features.length > 0;
  // eve hands `toModelOutput` the output alone, and the text is not part of it.
  const modelTexts = new Map<string, string>();

  const own = schemaWithoutProvided(tool.inputSchema, provided);
  // A pool lists its tools in this form already, and maps the names back itself.
  const schema = isToolpool ? own : modelSchema(own);
  const asSent = (input: unknown) =>
    isToolpool ? (input as JsonObject) : originalArguments(own, Object(input));

  async function execute(
    input: JsonObject,
    ctx: ToolContext,
    onProgress?: (params: JsonObject) => void,
  ): Promise<unknown> {
    // Two pools can have identical tools, so after a restart eve cannot tell them apart.
    if ((clearedCall(ctx.callId)?.pool ?? poolId) !== poolId)
      throw new Error(selectionChanged("pool"));
    const { name, inputSchema } = tool;
    const since = requestedAt(ctx.callId);
    const beforeSend = isAnnotatedAsRead(tool.annotations)
      ? undefined
      : (key: string, id: string) => requireSameSession(key, id, since);
    const given = { ...input, ...(await resolveProvided(provided, { ...ctx, toolName: name })) };
    // A Toolpool server does this itself.
    const args = isToolpool ? given : unquoteLongNumbers(inputSchema, given);
    const isForCode = programOf(ctx.callId) !== undefined;
    const meta = isToolpool ? (isForCode ? WHOLE : COMPACT) : undefined;
    const call = { name, inputSchema, arguments: args, meta };
    const send = () =>
      authorized(pool, ctx, (route, round) =>
        callTool(
          pool.client.mcp,
          { ...route, timeoutMs: CALL_TIMEOUT_MS, beforeSend, onProgress },
          { ...call, ...round, isToolpool },
        ),
      );
    const hasPlan = clearedCall(ctx.callId)?.answer?.plan !== undefined;
    const result = await (hasPlan ? finishPlan(send, ctx.abortSignal) : send()).catch(
      (error: unknown) => {
        throw DiscoveryError.is(error) ? callFailure(error, tool, hasPlan) : error;
      },
    );
    if (isForCode) notePartialList(result, innerName(name, input), ctx.session.turn.id);
    const output = dataForEve(outputOf(result, tool), isForCode ? "code" : "model");
    const text = modelTextOf(result, tool, isToolpool);
    if (text !== undefined) modelTexts.set(ctx.callId, text);
    return output;
  }

  return defineTool({
    description: tool.description,
    inputSchema: inputSchemaOf(tool.name, schema, isToolpool),
    ...(deferred && { deferred }),
    label: labelsFor(tool.name),
    approval: toolApproval(approvalFor(tool), tool, pool.nameStart, (input) =>
      withoutProvided(asSent(input), provided),
    ),
    execute: (input, ctx) =>
      programOf(ctx.callId) !== undefined || (isToolpool && QUICK.includes(tool.name))
        ? execute(asSent(input), ctx)
        : withProgress((onProgress) => execute(asSent(input), ctx, onProgress)),
    toModelOutput(output, ctx) {
      const text = ctx && modelTexts.get(ctx.callId);
      const shown = (value: unknown) =>
        defaultModelOutput(value === output ? (text ?? value) : value);
      if (!toModelOutput || !ctx) return shown(output);
      return toModelOutput(output, { ...ctx, defaultModelOutput: shown });
    },
  } satisfies ToolDefinition as ToolDefinition);
}

function callFailure(
  { code, message, status }: DiscoveryError,
  tool: ListedTool,
  hasPlan: boolean,
): Error {
  const wasRefused =
    (status !== undefined && status < 500) ||
    ["credential_unavailable", "invalid_token", "sign_in_required"].includes(code) ||
    /\((?:ECONNREFUSED|ENOTFOUND)\)/.test(message);
  const isSafe = wasRefused || isAnnotatedAsRead(tool.annotations);
  // These two messages go on to name an option to raise, which does not apply to a call.
  const what =
    code === "timeout" || code === "reply_too_large" ? `${message.split(". ", 1)[0]}.` : message;
  if (hasPlan) return new Error(`${code}: ${what} ${GO_ON}`);
  return new Error(
    `${code}: ${what}${isSafe ? "" : " The call may have run, so check before you repeat it."}`,
  );
}
