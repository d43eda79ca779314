import type { CallToolResult } from "@modelcontextprotocol/server";
import type { ProgramOutcome, Sandbox } from "@toolpool/sandbox";
import { z } from "zod";
import { isObject } from "../../core/json.ts";
import { clip } from "../../core/text.ts";
import { ToolError, toResult } from "../../core/tool-error.ts";
import { observeCall } from "../../pool/chain/audit.ts";
import type { Caller, Pool } from "../../pool/pool.ts";
import { jsonResult, resultText, resultValue } from "../results/result-text.ts";
import type { ListedTool } from "../surface.ts";
import { ownTool } from "../tools/own-tool.ts";
import { WriteLog, type WriteRecord } from "./write-log.ts";

const MAX_ERROR_BYTES = 4000;

/** `helpers` are the pool's own tools that a program may call, beside the services' tools. */
export function executeCode(
  pool: Pool,
  sandbox: Promise<Sandbox>,
  helpers: readonly ListedTool[],
): ListedTool {
  const canWrite = pool.config.code === "write" && !pool.config.readOnly;
  const { programTimeoutMs, maxProgramCalls } = pool.limits;

  async function callFromProgram(name: string, args: unknown, program: Caller): Promise<unknown> {
    if (!isObject(args)) {
      throw new ToolError("invalid_arguments", `Pass one object: tools.${clip(name, 64)}({ … }).`);
    }
    const helper = helpers.find(({ definition }) => definition.name === name);
    const call = { name, args, own: helper?.definition, via: "execute_code" };
    const result = await observeCall(pool, call, program, async (caller) =>
      helper ? helper.run(args, caller) : pool.call(await pool.find(name), args, caller),
    );
    if (result.isError)
      throw new ToolError("service_error", clip(resultText(result), MAX_ERROR_BYTES));
    return resultValue(result);
  }

  return ownTool({
    name: "execute_code",
    description: [
      "Run JavaScript that calls this pool's tools, to combine calls or reduce large results. Write the body of an async function, and return only what you need.",
      'await tools["<name>"](args) gives a tool\'s whole result as data, or throws. await tools.search_tools({query}) gives {tools: [{name, signature}]}.',
      canWrite ? "It can write." : "It cannot write.",
      `No network, files, imports or timers. At most ${programTimeoutMs / 1000} s and ${maxProgramCalls} calls.`,
    ].join(" "),
    readOnly: !canWrite,
    input: { code: z.string() },
    async run({ code }, { agent, signal, traceHeaders }) {
      const writes = new WriteLog();
      const readsOnly = canWrite
        ? undefined
        : "programs in this pool only read. Make it as a call of its own.";
      // Calls outlive the program until its writes are accounted for: a cancelled one has no known outcome.
      const reported = new AbortController();
      const caller = {
        agent,
        traceHeaders,
        readsOnly,
        writes,
        signal: AbortSignal.any([signal, reported.signal]),
      };
      try {
        const outcome = await (await sandbox).run({
          code,
          signal,
          callTool: (name, args) => callFromProgram(name, args, caller),
        });
        return present(outcome, await writes.report(), canWrite);
      } finally {
        reported.abort();
      }
    },
  });
}

function present(
  outcome: ProgramOutcome,
  writes: WriteRecord[],
  canWrite: boolean,
): CallToolResult {
  const { logs } = outcome;
  if (outcome.ok) {
    return jsonResult({
      ...(writes.length > 0 && { writes }),
      result: outcome.value ?? null,
      ...(logs.length > 0 && { logs }),
    });
  }
  const lines = [outcome.message];
  if (writes.length > 0) {
    lines.push(
      "These writes were already sent. Do not repeat one that is done, and check one that is unknown:",
    );
    lines.push(...writes.map((write) => `- ${write.outcome}: ${write.tool} ${write.arguments}`));
  } else if (canWrite) {
    lines.push("No write was sent.");
  }
  if (logs.length > 0) lines.push("Logs:", ...logs);
  return toResult(new ToolError(outcome.code, lines.join("\n")));
}
