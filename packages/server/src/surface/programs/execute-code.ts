import type { Sandbox } from "@toolpool/sandbox";
import { z } from "zod";
import type { OwnTool, Wrapper } from "../../call/call.ts";
import type { Chain } from "../../call/chain.ts";
import { ToolError } from "../../core/outcome.ts";
import type { FairSlots } from "../../limits/fair-slots.ts";
import type { Presenter } from "../../result/presenter.ts";
import type { PlanStore } from "../plans/plan-store.ts";
import { planTools } from "../plans/rehearse-tool.ts";
import { runPlan } from "../plans/run-plan.ts";
import { byName } from "../surface.ts";
import { ownTool } from "../tools/own-tool.ts";
import type { WithRunner } from "./program-calls.ts";
import { runProgram } from "./run-program.ts";

const input = {
  code: z.string(),
  tools: z.array(z.string()).optional().describe("Every service tool that the code calls"),
};

interface ProgramParts {
  readonly presenter: Presenter;
  readonly sandbox: Promise<Sandbox>;
  readonly programSlots: FairSlots;
  readonly plans: PlanStore;
}

/** `helpers` are the pool's own tools that a program may call, beside the services' tools. */
export function programTools(
  chain: Chain,
  { presenter, sandbox, programSlots: slots, plans }: ProgramParts,
  helpers: readonly (OwnTool | Wrapper)[],
): { listed: OwnTool[]; forHosts: OwnTool[] } {
  const { config, limits } = chain.pool;
  const own = byName(helpers);
  // An approval policy sees only a tool's annotations. These say what it may rely on.
  const annotations = {
    "toolpool/declaredTools": true,
    ...(config.names === "qualified" && { "toolpool/markedWrites": true }),
  };
  const lend =
    (name: string, whyNoWrites?: string): WithRunner =>
    async (context, use) => {
      const runner = { chain, presenter, sandbox: await sandbox, own, name, whyNoWrites };
      if (!(await slots.acquire(context, 0))) {
        const message = "Too many programs are running, so this one did not. Try again shortly.";
        throw new ToolError("sandbox_busy", message);
      }
      return use(runner).finally(() => slots.release(context));
    };
  const tool = (
    name: "execute_code" | "execute_read_code",
    description: string,
    whyNoWrites: string | undefined,
  ): OwnTool => ({
    unpagedKey: "writes",
    ...ownTool({
      name,
      description,
      readOnly: whyNoWrites !== undefined,
      annotations,
      input,
      compactForm: () => "complete",
      declaredIn: ({ tools }) => tools && [...new Set(tools)].filter((name) => !own.has(name)),
      run: (program, context) =>
        lend(name, whyNoWrites)(context, (runner) =>
          context.plan === undefined || whyNoWrites !== undefined
            ? runProgram(runner, program, context)
            : runPlan(runner, plans, { id: context.plan, program }, context),
        ),
    }),
  });

  const canWrite = config.code === "write" && !config.readOnly;
  const executeCode = tool(
    "execute_code",
    [
      "Run JavaScript that calls this pool's tools, to combine calls or reduce large results. Write the body of an async function, and return only what you need.",
      'await tools["<name>"](args) gives a tool\'s whole result as data, or throws. await tools.search_tools({query}) gives {tools: [{name, signature}]}.',
      canWrite ? "It can write." : "It cannot write.",
      `No network, files, imports or timers. At most ${limits.programTimeoutMs / 1000} s and ${limits.maxProgramCalls} calls.`,
    ].join(" "),
    canWrite ? undefined : "programs in this pool only read. Make it as a call of its own.",
  );
  if (config.code !== "write") return { listed: [executeCode], forHosts: [] };
  const executeReadCode = tool(
    "execute_read_code",
    "As execute_code, but it cannot write, so it needs no approval. Use it for programs that only read.",
    "execute_read_code only reads. Use execute_code.",
  );
  const forHosts = canWrite ? planTools(chain.pool.name, plans, lend("toolpool.rehearse")) : [];
  return { listed: [executeCode, executeReadCode], forHosts };
}
