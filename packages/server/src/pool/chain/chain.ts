import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import type { JsonObject } from "../../core/json.ts";
import { toResult } from "../../core/tool-error.ts";
import type { Pager } from "../../surface/results/pager.ts";
import type { Surface } from "../../surface/surface.ts";
import type { Caller, Pool } from "../pool.ts";
import { type ObservedCall, observeCall } from "./audit.ts";
import type { KeyedWrites } from "./keyed-writes.ts";
import { takeCallId, writeKeyOf } from "./write-key.ts";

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
  return async (call, agentsCall) => {
    const owner = { agent: agentsCall.agent, pool: pool.name };
    // An unknown name fails only when it is run: a repeat gets its outcome even if the tool has gone.
    const finding = surface.find(call.name);
    const definition = (await finding.catch(() => undefined))?.definition;
    const { args, callId } = takeCallId(call.args, pool.config.surface === "meta");
    const observed: ObservedCall = { name: call.name, args, own: definition };

    const run = async (caller: Caller, ttlMs?: number) => {
      const tool = await finding;
      const whole = await tool.run(args, caller);
      return tool.staysWhole ? whole : pager.fit(whole, owner, ttlMs);
    };
    const runOnce = async (caller: Caller) => {
      const isRead = definition?.annotations?.readOnlyHint === true;
      const key = isRead ? undefined : writeKeyOf(callId, call.keyHeader);
      if (key === undefined) return run(caller);
      const { result, isRepeat } = await writes.once({
        ...owner,
        key,
        call: [call.name, args],
        signal: caller.signal,
        // It goes on if its caller leaves, so that the repeat has an outcome to be told.
        run: () =>
          run({ ...caller, signal: new AbortController().signal }, pool.limits.writeKeyTtlMs),
      });
      observed.isRepeat = isRepeat;
      return result;
    };
    const result = await observeCall(pool, observed, agentsCall, (caller) =>
      runOnce(caller).catch(toResult),
    );
    return { result, outputSchema: definition?.outputSchema };
  };
}
