import { randomBytes, randomUUID } from "node:crypto";
import { z } from "zod";
import type { OwnTool } from "../../call/call.ts";
import type { CallContext } from "../../core/call-context.ts";
import { ToolError } from "../../core/outcome.ts";
import { jsonResult } from "../../result/answers.ts";
import {
  type Program,
  ProgramCalls,
  type Runner,
  type WithRunner,
} from "../programs/program-calls.ts";
import { ownTool } from "../tools/own-tool.ts";
import { type Plan, viewOf } from "./plan.ts";
import { type PlanStore, planOwner } from "./plan-store.ts";
import { Rehearsal } from "./rehearsal.ts";

export function newPlanId(): string {
  return `plan_${randomBytes(12).toString("hex")}`;
}

/** For a host that judges a program's writes before it lets the program run. */
export function planTools(pool: string, plans: PlanStore, withRunner: WithRunner): OwnTool[] {
  async function rehearse(runner: Runner, draft: Plan, context: CallContext): Promise<Plan> {
    const notes = [...draft.notes];
    const rehearsing: CallContext = {
      ...context,
      plan: draft.id,
      onNote: (note) => void notes.push(note),
    };
    using calls = await ProgramCalls.open(runner, draft.program, rehearsing);
    const plan = { ...(await new Rehearsal(runner, calls, draft).run()), notes };
    await plans.save({ ...context, pool }, plan);
    return plan;
  }

  /** The plan that the same program left unfinished in this conversation, or else a new one. */
  async function begin(
    runner: Runner,
    program: Program,
    clearedTools: string[],
    context: CallContext,
  ): Promise<object> {
    const owner = { ...context, pool };
    const unfinished = await plans.unfinished(owner, program);
    const earlier =
      unfinished &&
      (await plans.load(owner, unfinished.plan).catch(async (error: ToolError) => {
        if (error.code === "plan_expired") await plans.forgetUnfinished(owner, program);
        throw error;
      }));
    if (earlier && unfinished.state === "started") return { ...viewOf(earlier), hasStarted: true };
    const { planTtlMs, writeKeyTtlMs } = runner.chain.pool.limits;
    const now = Date.now();
    const draft: Plan = {
      version: 1,
      owner: planOwner(owner),
      pool,
      agent: context.agent,
      seed: randomUUID(),
      now,
      // It must not outlast the keys that keep its writes from running twice.
      expiresAt: now + Math.min(planTtlMs, writeKeyTtlMs),
      record: [],
      notes: [],
      steps: [],
      tools: [],
      isComplete: false,
      ...earlier,
      id: newPlanId(),
      program,
      clearedTools,
    };
    return viewOf(await rehearse(runner, draft, context));
  }

  const rehearseTool = ownTool({
    name: "toolpool.rehearse",
    description:
      "Give a program's plan. Only the reads in clearedTools run, and it stops at any other. With plan, it goes on from there, and runs the reads at which it stopped.",
    readOnly: true,
    mayMend: false,
    staysWhole: true,
    input: {
      code: z.string(),
      tools: z.array(z.string()).optional(),
      clearedTools: z.array(z.string()).default([]),
      plan: z.string().optional(),
    },
    run: ({ code, tools, clearedTools, plan }, context) =>
      withRunner(context, async (runner) => {
        if (!runner.chain.parts.writes.isDurable) {
          throw new ToolError("plans_unavailable", "A plan needs a store that lasts.");
        }
        if (plan === undefined) {
          return jsonResult(await begin(runner, { code, tools }, clearedTools, context));
        }
        const draft = { ...(await plans.load({ ...context, pool }, plan)), clearedTools };
        return jsonResult(viewOf(await rehearse(runner, draft, context)));
      }),
  });

  const planTool = ownTool({
    name: "toolpool.plan",
    description:
      "Give a stored plan. With clearedTools, its run may also make any call to those reads.",
    readOnly: true,
    mayMend: false,
    staysWhole: true,
    input: { id: z.string(), clearedTools: z.array(z.string()).optional() },
    async run({ id, clearedTools }, context) {
      const owner = { ...context, pool };
      const plan = await plans.load(owner, id);
      if (clearedTools) await plans.save(owner, { ...plan, clearedTools });
      return jsonResult(viewOf(plan));
    },
  });
  return [rehearseTool, planTool];
}
