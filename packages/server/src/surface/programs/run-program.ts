import type { CallToolResult } from "@modelcontextprotocol/server";
import type { ProgramOutcome } from "@toolpool/sandbox";
import type { LoggedWrite } from "../../call/write-log.ts";
import type { CallContext } from "../../core/call-context.ts";
import { needsPerson, ToolError } from "../../core/outcome.ts";
import { jsonResult } from "../../result/answers.ts";
import { type Program, ProgramCalls, type Runner } from "./program-calls.ts";

/** Runs a program that has no plan: each call is made as it comes. */
export async function runProgram(
  runner: Runner,
  program: Program,
  context: CallContext,
): Promise<CallToolResult> {
  using calls = await ProgramCalls.open(runner, program, context);
  const { writes } = calls;
  let forPerson: ToolError | undefined;
  const callTool = (name: string, args: unknown, heapBytes: number) =>
    calls.call(name, args, { heapBytes }).catch((error: unknown) => {
      if (needsPerson(error)) forPerson ??= error;
      throw error;
    });

  const ended = await runner.sandbox.run({ code: program.code, signal: context.signal, callTool });
  const sent = await writes.report();
  if (ended.ok) return success(ended, sent.length > 0 ? sent : undefined);
  // After a sign-in or a link the host sends the whole program again, so it must have written nothing.
  if (forPerson && !writes.mayHaveRun) throw forPerson;
  const message = failureText(ended, sent, runner.whyNoWrites === undefined);
  throw new ToolError(ended.code, message, writes.mayHaveRun ? "unknown" : "none");
}

/** `writes` is the report on them, if the program made any. */
export function success(
  { value, logs }: ProgramOutcome & { ok: true },
  writes?: object,
): CallToolResult {
  return jsonResult({
    ...(writes && { writes }),
    result: value ?? null,
    ...(logs.length > 0 && { logs }),
  });
}

export function failureText(
  { message, logs }: { readonly message: string; readonly logs: readonly string[] },
  writes: readonly LoggedWrite[],
  canWrite: boolean,
): string {
  const lines = [message];
  if (writes.length > 0) {
    lines.push(
      "These writes were already sent. Do not repeat one that is done, and check one that is unknown:",
      ...writes.map((write) => `- ${write.outcome}: ${write.tool} ${write.arguments}`),
    );
  } else if (canWrite) {
    lines.push("No write was sent.");
  }
  if (logs.length > 0) lines.push("Logs:", ...logs);
  return lines.join("\n");
}
