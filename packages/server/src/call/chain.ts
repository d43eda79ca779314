import type { JsonObject, KnownSecrets } from "@internal/helpers";
import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Pool } from "../catalog/pool.ts";
import type { PoolTool } from "../catalog/section.ts";
import { checkedForm } from "../catalog/section.ts";
import type { CallContext, Caller, Requester } from "../core/call-context.ts";
import { type Outcome, outcomeOf } from "../core/outcome.ts";
import { HeldMemory, type Quotas, SHARE_IS_FULL } from "../limits/quotas.ts";
import type { Files } from "../result/files.ts";
import type { Links } from "../result/links.ts";
import { Notes } from "../result/notes.ts";
import type { Reader } from "../result/presenter.ts";
import { SourceFailure } from "../sources/failure.ts";
import { Audit, type EndedCall } from "./audit.ts";
import { notARead, refusalOf, requireStillAllowed, resolve, vetArguments } from "./authorise.ts";
import {
  type Call,
  type CallTarget,
  type EntryPoint,
  isOwn,
  isWrapper,
  takeCallId,
  writeKeyOf,
} from "./call.ts";
import { describeFiles, loadFiles } from "./file-arguments.ts";
import { type Hooks, withHooks } from "./hooks.ts";
import type { KeyedWrite, KeyedWrites } from "./keyed-writes.ts";
import { requireSameMeaning, splitDigest } from "./resolved-call.ts";
import { callService, type ServiceCall } from "./send.ts";

export interface CallEnd {
  readonly outcome: Outcome;
  /** Absent if the call's name stood for nothing. */
  readonly target: CallTarget | undefined;
}

interface ChainParts {
  readonly writes: KeyedWrites;
  readonly quotas: Quotas;
  readonly files: Files;
  readonly links: Links;
  readonly hooks: Hooks | undefined;
  /** Set if a write's audit line is to have its arguments: what to mask there. */
  readonly auditSecrets: KnownSecrets | undefined;
  /** Gives this pool as the config in force has it. */
  readonly newest: () => Pool | undefined;
  readonly onEnd: (call: EndedCall) => void;
}

/** The path of every call in one pool: a native call, a meta call and a program's call alike. */
export class Chain {
  readonly pool: Pool;
  readonly parts: ChainParts;

  constructor(pool: Pool, parts: ChainParts) {
    this.pool = pool;
    this.parts = parts;
  }

  /** It rejects only for a bug, or when the caller leaves while waiting for an earlier write. */
  run(entryPoint: EntryPoint, call: Call, caller: Caller): Promise<CallEnd> {
    const { digest, plan } = splitDigest(call.digest);
    if (!plan) return new RunningCall(this, entryPoint, call, caller).run();
    return new RunningCall(this, entryPoint, { ...call, digest }, { ...caller, plan }).run();
  }

  /** The target with its arguments as the tool will get them. It throws if the call is refused. */
  async vet(target: CallTarget, requester: Requester): Promise<CallTarget> {
    const { tool, args, scope } = target;
    if (isOwn(tool)) return { ...target, args: tool.check(args) };
    const refusal = refusalOf(this.pool, tool, scope);
    if (refusal) throw refusal;
    const vetted = vetArguments(checkedForm(tool), target);
    if (tool.source.takes?.(vetted) === false) throw await notARead(this.pool, tool, requester);
    const owner = { ...requester, pool: this.pool.name };
    const maxBytes = this.pool.limits.maxServiceReplyBytes;
    return { ...target, args: await describeFiles(vetted, this.parts.files, owner, maxBytes) };
  }

  /** For a call that has waited, since the config may have been replaced meanwhile. */
  authoriseAgain(tool: PoolTool, requester: Requester, isInProgram: boolean): void {
    const newest = this.parts.newest();
    if (newest !== this.pool) requireStillAllowed(newest, tool, requester, isInProgram);
  }

  /** Reads a resource that a result linked to, by the way that the call which gave it took. */
  async openLink(id: string, context: CallContext): Promise<CallToolResult> {
    const { name: pool, config } = this.pool;
    const link = await this.parts.links.find({ ...context, pool }, config.servers, id);
    const tool = await this.pool.find(link.tool, context);
    const authorise = () => this.authoriseAgain(tool, context, false);
    return this.send({ tool, args: {}, context: { ...context, link: link.uri }, authorise });
  }

  /** Calls a service, between the config's hooks if it has any. */
  send(call: ServiceCall): Promise<CallToolResult> {
    const { hooks } = this.parts;
    return hooks ? withHooks(hooks, this.pool, call) : callService(call);
  }

  /** Puts on record a call that a check refused. */
  async auditUnsent(
    entryPoint: EntryPoint,
    call: Call,
    caller: Caller,
    { refusal, target }: { refusal: unknown; target: CallTarget | undefined },
  ): Promise<void> {
    const outcome = outcomeOf(refusal);
    const audit = new Audit(this.pool, entryPoint, call, caller, this.parts.auditSecrets);
    audit.target = target;
    audit.noteRefusal(refusal, call.args);
    const ended = await audit.endUnsent(outcome);
    if (ended) this.parts.onEnd(ended);
  }

  /** Counts memory against the requester's share, until it is released. */
  holdFor(requester: Requester): HeldMemory {
    return new HeldMemory(this.parts.quotas.calls, requester, this.pool.limits.maxBufferedBytes);
  }

  /** Throws the refusal that a keyed write would get on a host whose store does not last. */
  requireDurableKeys(requester: Requester): void {
    this.parts.writes.requireDurable({ ...requester, pool: this.pool.name });
  }
}

/** One call on its way through the eight steps, which are in order below. */
class RunningCall {
  readonly #chain: Chain;
  readonly #entryPoint: EntryPoint;
  readonly #call: Call;
  /** The call's arguments, and the `_callId` that was among them. */
  readonly #input: { readonly args: JsonObject; readonly callId: unknown };
  readonly #askedAt: number;
  readonly #memory: HeldMemory;
  readonly #audit: Audit;

  constructor(chain: Chain, entryPoint: EntryPoint, call: Call, caller: Caller) {
    this.#chain = chain;
    this.#entryPoint = entryPoint;
    this.#call = call;
    this.#input = takeCallId(call.args, isWrapper(entryPoint.own.get(call.name)));
    this.#askedAt = caller.askedAt ?? Date.now() - (call.ageMs ?? 0);
    this.#memory = chain.holdFor(caller);
    this.#audit = new Audit(chain.pool, entryPoint, call, caller, chain.parts.auditSecrets);
  }

  async run(): Promise<CallEnd> {
    let outcome: Outcome | undefined;
    try {
      outcome = await this.#answer().catch(outcomeOf);
      return { outcome, target: this.#audit.target };
    } finally {
      await this.#end(outcome);
    }
  }

  async #answer(): Promise<Outcome> {
    const { pool } = this.#chain;
    const { name, digest } = this.#call;
    const { caller } = this.#audit;
    let target: CallTarget;
    try {
      // 1. Resolve the name.
      this.#audit.target = await resolve(pool, this.#entryPoint, name, this.#input.args, caller);
      // 2. Authorise, and 3. check the arguments.
      target = await this.#chain.vet(this.#audit.target, caller);
      if (digest) await requireSameMeaning(digest, pool, target, caller);
    } catch (refusal) {
      return this.#refuse(refusal);
    }
    if (target.access === "read") return this.#perform(target, caller);
    const write = this.#keyedWrite();
    const writeOnce = () => this.#writeOnce(target, write);
    return this.#entryPoint.program?.writes.track(target, writeOnce) ?? writeOnce();
  }

  /** A write that has run keeps its outcome, even if its tool has since gone or been blocked. */
  async #refuse(refusal: unknown): Promise<Outcome> {
    this.#audit.noteRefusal(refusal, this.#input.args);
    const own = this.#entryPoint.own.get(this.#call.name);
    const isRead =
      own?.definition.annotations?.readOnlyHint === true || this.#audit.target?.access === "read";
    const write = isRead ? undefined : this.#keyedWrite();
    const earlier = write && (await this.#chain.parts.writes.recall(write));
    if (!earlier) throw refusal;
    this.#audit.isRepeat = true;
    return earlier;
  }

  #keyedWrite(): KeyedWrite | undefined {
    // Each write of a plan has a key of its own, so that the program can go on when it is sent again.
    if (this.#audit.caller.plan && this.#call.name === "execute_code") return undefined;
    const { args, callId } = this.#input;
    const key = writeKeyOf(callId, this.#call.keyHeader);
    if (key === undefined) return undefined;
    const isInnerKey = callId !== undefined && callId !== this.#call.args._callId;
    return {
      ...this.#audit.caller,
      pool: this.#chain.pool.name,
      key,
      isModelsKey: isInnerKey || this.#entryPoint.program !== undefined,
      call: [this.#call.name, args],
      held: this.#memory,
    };
  }

  // 4. Claim the write's key, if it has one.
  async #writeOnce(target: CallTarget, write: KeyedWrite | undefined): Promise<Outcome> {
    const { caller } = this.#audit;
    if (!write) return this.#perform(target, caller);
    const { pool, parts } = this.#chain;
    // It goes on if its caller leaves, so that a repeat can be told how it ended.
    const detached = { ...caller, signal: new AbortController().signal };
    const perform = () => this.#perform(target, detached, pool.limits.writeKeyTtlMs);
    const { outcome, isRepeat } = await parts.writes.once(write, pool.limits, perform);
    this.#audit.isRepeat = isRepeat;
    return outcome;
  }

  /** Runs the tool, and makes its result fit the reader. Stored pages last at least `keepMs`. */
  async #perform(target: CallTarget, caller: Caller, keepMs = 0): Promise<Outcome> {
    const { tool, args, scope, access } = target;
    // Most calls have none.
    let notes: Notes | undefined;
    const context: CallContext = {
      ...caller,
      access,
      askedAt: this.#askedAt,
      deadline: performance.now() + this.#chain.pool.limits.callTimeoutMs,
      onNote: caller.onNote ?? ((note) => (notes ??= new Notes()).add(note)),
      onReplyBytes: (bytes) => this.#holdReply(bytes),
    };
    try {
      let result = await (isOwn(tool)
        ? tool.run(args, context, scope)
        : this.#callService(tool, args, context));
      if (target.refine) result = await target.refine(result, caller);
      if (this.#call.wantsWhole && access === "read") notes?.failIfStateLost();
      const { presenter } = this.#entryPoint;
      if (presenter) result = await presenter.present(result, notes, this.#reader(target, keepMs));
      return { status: "complete", result };
    } catch (error) {
      this.#audit.cause = Object(error).cause;
      return outcomeOf(notes?.putOnError(error) ?? error);
    }
  }

  #reader({ tool, args, wrapperArgs }: CallTarget, minTtlMs: number): Reader {
    const own = isOwn(tool) ? tool : undefined;
    const staysWhole = own?.staysWhole ?? false;
    const isNative = !own && !wrapperArgs;
    return {
      owner: { ...this.#audit.caller, pool: this.#chain.pool.name },
      kind: this.#call.wantsWhole ? "program" : isNative ? "client" : "model",
      isOwnTool: own !== undefined,
      hasSchema: isNative && tool.definition.outputSchema !== undefined,
      staysWhole: typeof staysWhole === "boolean" ? staysWhole : staysWhole(args),
      unpagedKey: own?.unpagedKey,
      minTtlMs,
    };
  }

  #holdReply(bytes: number): void {
    if (!this.#memory.add(bytes)) throw new SourceFailure("too_large", SHARE_IS_FULL);
  }

  async #callService(
    tool: PoolTool,
    args: JsonObject,
    context: CallContext,
  ): Promise<CallToolResult> {
    const { pool, parts } = this.#chain;
    const owner = { ...this.#audit.caller, pool: pool.name };
    const loaded = await loadFiles(args, parts.files, owner, this.#memory);
    const isInProgram = this.#entryPoint.program !== undefined;
    const authorise = () => this.#chain.authoriseAgain(tool, context, isInProgram);
    // 5. Wait for a place at the service, 6. call it, and 7. redact its answer.
    const result = await this.#chain.send({ tool, args: loaded, context, authorise });
    await parts.links.keep(
      owner,
      { service: tool.service.name, tool: tool.definition.name },
      result,
    );
    return result;
  }

  // 8. Audit, however it ended.
  async #end(outcome: Outcome | undefined): Promise<void> {
    try {
      const ended = await this.#audit.end(outcome);
      if (ended) this.#chain.parts.onEnd(ended);
    } finally {
      this.#memory.release();
    }
  }
}
