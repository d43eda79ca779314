import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import { SpanStatusCode } from "@opentelemetry/api";
import type { JsonObject } from "../../core/json.ts";
import { codeIn, ToolError } from "../../core/tool-error.ts";
import { startSpan } from "../../core/trace.ts";
import type { Caller, Pool } from "../pool.ts";

export interface ObservedCall {
  readonly name: string;
  readonly args: JsonObject;
  /** The tool that the name stands for, if the caller has looked it up. */
  readonly own: Tool | undefined;
  /** The tool that made this call, if the agent did not. */
  readonly via?: string;
  /** Set while it runs, if its answer is that of an earlier write. */
  isRepeat?: boolean;
}

/** Runs a call inside its span, and writes its audit line. Neither holds what the caller wrote. */
export async function observeCall(
  pool: Pool,
  call: ObservedCall,
  caller: Caller,
  run: (caller: Caller) => Promise<CallToolResult>,
): Promise<CallToolResult> {
  const startedAt = performance.now();
  const { span, traceHeaders } = startSpan(caller.traceHeaders, call.via !== undefined);
  const record = (ending: string, bytes: number) => {
    const outcome =
      ending !== "ok" && ending !== "outcome_unknown" && caller.signal.aborted
        ? "cancelled"
        : ending;
    const line = {
      agent: caller.agent,
      pool: pool.name,
      ...identify(pool, call),
      outcome,
      durationMs: Math.round((performance.now() - startedAt) * 10) / 10,
      bytes,
      ...(call.isRepeat && { repeat: true }),
      ...(traceHeaders && { traceId: traceHeaders.traceparent?.slice(3, 35) }),
    };
    pool.logger.info(line, "call");
    if (line.tool) span.updateName(`tools/call ${line.tool}`);
    span.setAttributes({
      "mcp.method.name": "tools/call",
      "gen_ai.tool.name": line.tool ?? undefined,
      "toolpool.agent": line.agent,
      "toolpool.pool": line.pool,
      "toolpool.class": line.class ?? undefined,
      "error.type": outcome === "ok" ? undefined : outcome,
    });
    if (outcome !== "ok") span.setStatus({ code: SpanStatusCode.ERROR });
    span.end();
  };
  try {
    const result = await run({ ...caller, traceHeaders });
    const ending = result.isError ? (codeIn(result) ?? "tool_error") : "ok";
    record(ending, Buffer.byteLength(JSON.stringify(result)));
    return result;
  } catch (error) {
    record(error instanceof ToolError ? error.code : "internal_error", 0);
    throw error;
  }
}

/** Only names from the catalog: any other is the caller's own text, and could be anything. */
function identify(
  pool: Pool,
  { name, args, own, via }: ObservedCall,
): { tool: string | null; class: "read" | "write" | null; via?: string } {
  const { byName } = pool.catalog();
  const wraps = own !== undefined && !byName.has(name) && /^call_(?:write_)?tool$/.test(name);
  const inner = wraps && typeof args.name === "string" ? byName.get(args.name) : undefined;
  const tool = inner?.definition ?? own ?? byName.get(name)?.definition;
  if (!tool) return { tool: null, class: null, ...(via && { via }) };
  const through = via ?? (inner && name);
  return {
    tool: tool.name,
    class: tool.annotations?.readOnlyHint === true ? "read" : "write",
    ...(through && { via: through }),
  };
}
