import type { JsonObject } from "@internal/helpers";
import type { ProvidedArgumentsDefinition } from "eve/connections";
import type { Approval, ApprovalContext, ApprovalStatus } from "eve/tools/approval";
import { partsOf } from "../approval.ts";
import { callTool, poolErrorIn, textOf } from "../mcp/call-tool.ts";
import type { ListedTool } from "../mcp/list-tools.ts";
import type { SelectedPool } from "./authorize.ts";
import { nameFor } from "./names.ts";
import { withoutProvided } from "./provided-arguments.ts";

// Approving cannot cure these. Any other failure may have passed by the time someone answers.
const CANNOT_RUN: readonly unknown[] = [
  "unknown_tool",
  "invalid_arguments",
  "pool_read_only",
  "not_a_read",
  "tool_withheld",
];

interface ToolApprovalOptions {
  readonly pool: SelectedPool;
  readonly tool: ListedTool;
  readonly provided: ProvidedArgumentsDefinition;
  /** Whether the endpoint can check a call without running it. */
  readonly canCheck: boolean;
}

/** Gives a policy what eve gives it for a connection, and asks nobody about a call that cannot run. */
export function toolApproval(approval: Approval, options: ToolApprovalOptions): Approval {
  const { pool, tool, provided } = options;
  const { request, prompt, response } = partsOf(approval);
  // Policies go by the endpoint's own name, also where eve needed another.
  const realName = (name: string) =>
    `${name.slice(0, -nameFor(pool.nameStart, tool.name).length)}${pool.nameStart}${tool.name}`;
  const asWritten = ({ toolName, toolInput }: { toolName: string; toolInput?: unknown }) => ({
    toolName: realName(toolName),
    toolInput: withoutProvided(toolInput, provided),
  });
  // An argument that the app provides is known only after the approval. The write key is not checked.
  const canCheck = options.canCheck && Object.keys(provided).every((name) => name === "_callId");

  return {
    async request(ctx) {
      const call = asWritten(ctx);
      const status = await request({ ...ctx, ...call, toolAnnotations: tool.annotations });
      const reason =
        canCheck && asksPerson(status) && (await problemOf(pool, ctx, tool, call.toolInput));
      return reason ? { type: "denied", reason } : status;
    },
    ...(prompt && {
      prompt: (ctx) =>
        prompt({
          ...ctx,
          toolName: realName(ctx.toolName),
          input: withoutProvided(ctx.input, provided),
        }),
    }),
    ...(response && {
      response: (ctx) =>
        response({ ...ctx, request: { ...ctx.request, ...asWritten(ctx.request) } }),
    }),
  };
}

function asksPerson(status: ApprovalStatus): boolean {
  return (
    status === true || (typeof status === "object" ? status?.type : status) === "user-approval"
  );
}

async function problemOf(
  { client, endpoint }: SelectedPool,
  ctx: ApprovalContext,
  { name }: ListedTool,
  input: JsonObject,
): Promise<string | undefined> {
  const route = { ...client.route(ctx, endpoint), signal: ctx.abortSignal };
  const check = { name: "toolpool.check", arguments: { name, arguments: input } };
  // The check is a courtesy. Without it the person is asked, and the pool still judges the call.
  const result = await callTool(client.mcp, route, check).catch(() => ({}));
  if (!CANNOT_RUN.includes(poolErrorIn(result).code)) return undefined;
  // eve reports it as a denial, and the model is told not to repeat a write that someone denied.
  return `${textOf(result)}\nIt was the pool that refused this call, not a person.`;
}
