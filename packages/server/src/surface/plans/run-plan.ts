import type { CallToolResult } from "@modelcontextprotocol/server";
import type { CallContext, RequesterInPool } from "../../core/call-context.ts";
import {
  completed,
  needsPerson,
  outcomeOf,
  outcomeOfStored,
  resultOf,
  ToolError,
} from "../../core/outcome.ts";
import { clip } from "../../core/text.ts";
import { type Program, ProgramCalls, type Runner } from "../programs/program-calls.ts";
import { failureText, success } from "../programs/run-program.ts";
import type { Plan } from "./plan.ts";
import { PlanRun } from "./plan-run.ts";
import type { PlanStore } from "./plan-store.ts";
import { newPlanId } from "./rehearse-tool.ts";

const MAX_EXCEPTIONS = 20;
const MAX_CALL_BYTES = 300;
const NO_PROGRESS = "No further write got through in the time that one call has.";
const GO_ON =
  "send exactly the same program again. It goes on where it stopped, and no write runs twice.";

/** Runs a program on the plan that its host has approved, or goes on with it. */
export async function runPlan(
  runner: Runner,
  plans: PlanStore,
  { id, program }: { readonly id: string; readonly program: Program },
  context: CallContext,
): Promise<CallToolResult> {
  const owner = { ...context, pool: runner.chain.pool.name };
  const plan = await plans.load(owner, id);
  if (plan.program.code !== program.code) {
    throw new ToolError("tool_changed", "This is not the program that was planned. Nothing ran.");
  }
  const unfinished = await plans.unfinished(owner, program);
  const isResumed = unfinished?.plan === id;
  // Only an ending that reaches its caller closes a plan. Until then, the same program means this plan.
  const close = async () => {
    if (!context.signal.aborted) await plans.forgetUnfinished(owner, program).catch(() => {});
  };
  if (plan.failure) {
    const earlier = unfinished ? "\nThe writes of its earlier plan stand. Do not repeat them." : "";
    throw new ToolError(plan.failure.code, plan.failure.message + earlier);
  }
  const ending = await plans.ending(plan);
  if (ending) {
    if (isResumed) await close();
    return completed(outcomeOfStored(ending));
  }

  for (const note of plan.notes) context.onNote(note);
  const told = (isResumed && unfinished.told) || [];
  using calls = await ProgramCalls.open(runner, plan.program, context);
  const run = new PlanRun(runner, calls, plan, told, context);
  await plans.noteUnfinished(owner, plan, { state: "started", told });
  const ended = await run.run().catch(async (error: unknown) => {
    if (!(error instanceof ToolError) || error.code !== "tool_changed") throw error;
    await close();
    if (isResumed) error.message += " Part of its plan may have run earlier. Check with a read.";
    throw error;
  });
  const writes = await report(plans, owner, plan, run);
  const status = writes ? `\nIts writes: ${JSON.stringify(writes)}` : "";
  const effect = writes ? "unknown" : "none";
  const end = async (result: CallToolResult) => {
    // Without it a replay runs the program again, and its writes' keys give the same outcomes.
    await plans.saveEnding(owner, plan, result).catch(() => {});
    return completed(outcomeOfStored(result));
  };
  const failWith = (error: ToolError) => end(resultOf(outcomeOf(error)));

  if ("ok" in ended) {
    const advice = writes
      ? "\nDo not repeat a write that is done, and check one that is unknown. Write a new program for the rest."
      : "\nNo write was sent.";
    const result = ended.ok
      ? end(success(ended, writes))
      : failWith(
          new ToolError(ended.code, failureText(ended, [], false) + status + advice, effect),
        );
    return result.finally(close);
  }
  if (ended.kind === "time") {
    const { done } = run.tally;
    await plans.noteUnfinished(owner, plan, { state: "started", told, done });
    // A host goes on with a paused plan by itself, so one that gets nowhere must say so.
    if (done <= ((isResumed && unfinished.done) || 0)) throw stopped(NO_PROGRESS, status);
    const message = `The plan needs more time than one call has.${status}\nIt needs no new approval: ${GO_ON}`;
    throw new ToolError("plan_paused", message, "unknown");
  }
  if (ended.kind === "blocked") {
    // The host sends the call again by itself once the person is back.
    if (needsPerson(ended.error)) throw ended.error;
    await plans.noteUnfinished(owner, plan, { state: "started", told: [...run.unknown.keys()] });
    throw stopped(ended.error.message, status);
  }
  const draft = { ...plan, id: newPlanId(), record: run.record, steps: [], tools: [] };
  await plans.save(owner, draft);
  await plans.noteUnfinished(owner, draft, { state: "draft" });
  const message = `The program stopped before a call that is not in its plan: ${clip(ended.call, MAX_CALL_BYTES)}${status}\nTo have the rest planned and approved, ${GO_ON}`;
  return failWith(new ToolError("plan_left", message, effect));
}

function stopped(why: string, status: string): ToolError {
  const message = `The plan stopped. ${why}${status}\nIf the rest should still run, ${GO_ON}`;
  return new ToolError("plan_stopped", message, "unknown");
}

/** Counts, and the first exceptions. The rest of those can be read with `read_result`. */
async function report(
  plans: PlanStore,
  owner: RequesterInPool,
  plan: Plan,
  { tally: { counts, exceptions } }: PlanRun,
): Promise<object | undefined> {
  if (counts.planned === 0) return undefined;
  const allExceptions = `${plan.id}_exceptions`;
  const hasMore =
    exceptions.length > MAX_EXCEPTIONS &&
    (await plans.keepResult(owner, plan, allExceptions, exceptions).then(
      () => true,
      () => false,
    ));
  return {
    plan: plan.id,
    ...counts,
    ...(exceptions.length > 0 && { exceptions: exceptions.slice(0, MAX_EXCEPTIONS) }),
    ...(hasMore && { allExceptions: { resultId: allExceptions } }),
  };
}
