import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import type { Caller, Pool } from "../pools/pool.ts";
import type { Pager } from "../results/pager.ts";
import type { ListedTool, Surface } from "../surfaces/surface.ts";
import { toResult } from "../tool-error.ts";
import type { JsonObject } from "../util/json.ts";
import type { KeyedWrites } from "../writes/keyed-writes.ts";
import { takeCallId, writeKeyOf } from "../writes/write-key.ts";

export interface ToolCall {
  readonly name: string;
  readonly args: JsonObject;
  /** The request's `Idempotency-Key` header. */
  readonly keyHeader: string | null;
}

export interface CallOutcome {
  readonly result: CallToolResult;
  readonly outputSchema?: Tool["outputSchema"];
}

export type RunCall = (call: ToolCall, caller: Caller) => Promise<CallOutcome>;

export function createCallRunner(
  pool: Pool,
  surface: Surface,
  pager: Pager,
  writes: KeyedWrites,
): RunCall {
  return async (call, caller) => {
    const owner = { agent: caller.agent, pool: pool.name };
    const finding = surface.find(call.name);
    const tool: ListedTool | undefined = await finding.catch(() => undefined);
    const { args, callId } = takeCallId(call.args, pool.config.surface === "meta");
    const run = async (runner: Caller, ttlMs?: number) => {
      const found = await finding;
      const whole = await found.run(args, runner);
      return found.staysWhole ? whole : pager.fit(whole, owner, ttlMs);
    };
    const outputSchema = tool?.definition.outputSchema;
    try {
      const isRead = tool?.definition.annotations?.readOnlyHint === true;
      const key = isRead ? undefined : writeKeyOf(callId, call.keyHeader);
      if (key === undefined) return { result: await run(caller), outputSchema };
      const { result } = await writes.once({
        ...owner,
        key,
        call: [call.name, args],
        signal: caller.signal,
        run: () =>
          run({ ...caller, signal: new AbortController().signal }, pool.limits.writeKeyTtlMs),
      });
      return { result, outputSchema };
    } catch (error) {
      return { result: toResult(error) };
    }
  };
}
