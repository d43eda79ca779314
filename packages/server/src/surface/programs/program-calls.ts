import { isObject } from "@internal/helpers";
import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Sandbox } from "@toolpool/sandbox";
import { type Call, type EntryPoint, isOwn } from "../../call/call.ts";
import type { Chain } from "../../call/chain.ts";
import { WriteLog } from "../../call/write-log.ts";
import type { Access, CallContext, Caller } from "../../core/call-context.ts";
import { completed, ToolError } from "../../core/outcome.ts";
import { clip } from "../../core/text.ts";
import { SHARE_IS_FULL } from "../../limits/quotas.ts";
import type { Presenter } from "../../result/presenter.ts";
import { jsonForProgram, textOf } from "../../result/result.ts";

export interface Runner {
  readonly chain: Chain;
  readonly presenter: Presenter;
  readonly sandbox: Sandbox;
  /** The pool's own tools that a program may call. */
  readonly own: EntryPoint["own"];
  /** The tool that runs the program. */
  readonly name: string;
  readonly whyNoWrites: string | undefined;
}

/** Lends a runner, which takes one of the caller's places for programs. */
export type WithRunner = (
  context: CallContext,
  use: (runner: Runner) => Promise<CallToolResult>,
) => Promise<CallToolResult>;

export interface Program {
  readonly code: string;
  readonly tools?: readonly string[] | undefined;
}

const MAX_ERROR_BYTES = 4000;

/** The calls of one run of a program. Each takes the same chain as an agent's. */
export class ProgramCalls implements Disposable {
  readonly writes = new WriteLog();
  readonly entryPoint: EntryPoint;
  readonly caller: Caller;
  readonly #runner: Runner;
  // Calls outlive the program until its writes are accounted for: a cancelled one has no known outcome.
  readonly #reported = new AbortController();

  static async open(
    runner: Runner,
    { tools }: Program,
    context: CallContext,
  ): Promise<ProgramCalls> {
    const { chain, own } = runner;
    const declared = tools && new Map<string, Access>();
    // A wrong name or a missing sign-in is better found now than after the program's first write.
    for (const tool of new Set(tools)) {
      if (!own.has(tool)) declared?.set(tool, (await chain.pool.find(tool, context)).source.access);
    }
    return new ProgramCalls(runner, declared, context);
  }

  private constructor(
    runner: Runner,
    declared: Map<string, Access> | undefined,
    context: CallContext,
  ) {
    const { own, name, whyNoWrites } = runner;
    const program = { name, writes: this.writes };
    const signal = AbortSignal.any([context.signal, this.#reported.signal]);
    this.#runner = runner;
    this.entryPoint = { own, scope: { whyNoWrites, declared }, program };
    // One call's progress is not the program's.
    this.caller = { ...context, onProgress: undefined, signal };
  }

  /** Gives the JSON of what the program gets, or throws its error. A write runs once for its `key`. */
  async call(
    name: string,
    args: unknown,
    { key, heapBytes = 0 }: CallOptions = {},
  ): Promise<Buffer> {
    const held = this.#runner.chain.holdFor(this.caller);
    try {
      if (held.add(heapBytes))
        return await this.#run(this.entryPoint, { name, keyHeader: key }, args);
      throw new ToolError("service_busy", `The call was not sent: ${SHARE_IS_FULL}.`);
    } finally {
      held.release();
    }
  }

  /** As `call`, but the chain refuses a write. */
  read(name: string, args: unknown): Promise<Buffer> {
    const scope = { ...this.entryPoint.scope, whyNoWrites: "it is not in the program's plan." };
    return this.#run({ ...this.entryPoint, scope }, { name }, args);
  }

  [Symbol.dispose](): void {
    this.#reported.abort();
  }

  async #run(entryPoint: EntryPoint, call: Omit<Call, "args">, args: unknown): Promise<Buffer> {
    const { chain, presenter } = this.#runner;
    if (!isObject(args)) {
      const message = `Pass one object: tools.${clip(call.name, 64)}({ … }).`;
      throw new ToolError("invalid_arguments", message);
    }
    const { outcome, target } = await chain.run(entryPoint, { ...call, args }, this.caller);
    const answer = completed(outcome);
    const isOwnTool = target !== undefined && isOwn(target.tool);
    const owner = { ...this.caller, pool: chain.pool.name };
    const result = await presenter.read(answer, owner, isOwnTool);
    if (!answer.isError) return Buffer.from(jsonForProgram(result));
    throw new ToolError("service_error", clip(textOf(result), MAX_ERROR_BYTES));
  }
}

interface CallOptions {
  readonly key?: string;
  /** What the arguments take in memory. */
  readonly heapBytes?: number;
}
