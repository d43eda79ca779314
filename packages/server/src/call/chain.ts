import { findValues, type JsonObject } from "@internal/helpers";
import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Pool } from "../catalog/pool.ts";
import { isQuickToCheck } from "../catalog/schemas/check-arguments.ts";
import { checkedForm, type PoolTool, promisedOutput } from "../catalog/section.ts";
import type { CallContext, Caller, Requester, RequesterInPool } from "../core/call-context.ts";
import { ownTurn } from "../core/event-loop.ts";
import { namesFile } from "../core/file-argument.ts";
import { type Outcome, outcomeOf } from "../core/outcome.ts";
import { HeldMemory, type Quotas, SHARE_IS_FULL } from "../limits/quotas.ts";
import { formOfCall } from "../result/compact/form.ts";
import type { Files } from "../result/files.ts";
import type { Links } from "../result/links.ts";
import { Notes } from "../result/notes.ts";
import type { Reader } from "../result/presenter.ts";
import { SourceFailure } from "../sources/failure.ts";
import { Audit, type AuditParts } from "./audit.ts";
import { notARead, refusalOf, requireStillAllowed, resolve, vetArguments } from "./authorise.ts";
import {
  accessOf,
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
import { requireSameMeaning } from "./resolved-call.ts";
import { callService } from "./send.ts";

export interface CallEnd {
  readonly outcome: Outcome;
  /** Absent if the call's name stood for nothing. */
  readonly target: CallTarget | undefined;
}

interface ChainParts extends AuditParts {
  readonly writes: KeyedWrites;
  readonly quotas: Quotas;
  readonly files: Files;
  readonly links: Links;
  readonly hooks: Hooks | undefined;
  /** Its `current` has the pools of the config that is now in force. */
  readonly configs: { readonly current: { readonly pools: ReadonlyMap<string, { pool: Pool }> } };
}

/** One call on its way through the chain. Its `args` no longer hold the `callId`. */
interface RunningCall extends Call {
  readonly callId: unknown;
  /** Whether the model wrote the `callId`, and not its host. */
  readonly isModelsKey: boolean;
  readonly entryPoint: EntryPoint;
  readonly caller: Caller & RequesterInPool;
  readonly askedAt: number;
  readonly held: HeldMemory;
  readonly audit: Audit;
}

/**
 * The path of every call in one pool: a native call, a meta call and a program's call alike. Its
 * steps are numbered from the top.
 */
export class Chain {
  readonly pool: Pool;
  readonly parts: ChainParts;

  constructor(pool: Pool, parts: ChainParts) {
    this.pool = pool;
    this.parts = parts;
  }

  /** It rejects only for a bug, or when the caller leaves while waiting for an earlier write. */
  async run(entryPoint: EntryPoint, call: Call, sender: Caller): Promise<CallEnd> {
    const audit = new Audit(this.pool, this.parts, entryPoint, call, sender);
    const { caller } = audit;
    const held = this.holdFor(caller);
    const { args, callId } = takeCallId(call.args, isWrapper(entryPoint.own.get(call.name)));
    const isInnerKey = callId !== undefined && callId !== call.args._callId;
    const isModelsKey = isInnerKey || entryPoint.program !== undefined;
    const askedAt = caller.askedAt ?? Date.now() - (call.ageMs ?? 0);
    const running = {
      ...call,
      wantsCompact: call.wantsCompact === true && this.pool.config.compactResults,
      args,
      callId,
      isModelsKey,
      entryPoint,
      caller,
      askedAt,
      held,
      audit,
    };
    let outcome: Outcome | undefined;
    try {
      outcome = await this.#answer(running).catch(outcomeOf);
      return { outcome, target: audit.target };
    } finally {
      // However it ends, it is audited.
      await audit.end(outcome).finally(() => held.release());
    }
  }

  async #answer(running: RunningCall): Promise<Outcome> {
    const { entryPoint, name, args, digest, caller, audit } = running;
    let target: CallTarget;
    try {
      // 1. Resolve the name.
      audit.target = await resolve(this.pool, entryPoint, name, args, caller);
      target = await this.vet(audit.target, caller);
      if (digest) await requireSameMeaning(digest, this.pool, target, caller);
    } catch (refusal) {
      return this.#refuse(running, refusal);
    }
    if (target.access === "read") return this.#perform(running, target);
    const write = keyedWriteOf(running);
    const send = () =>
      write ? this.#writeOnce(running, target, write) : this.#perform(running, target);
    return entryPoint.program?.writes.track(target, send) ?? send();
  }

  /** The target with its arguments as the tool will get them. It throws if the call is refused. */
  async vet(target: CallTarget, requester: Requester): Promise<CallTarget> {
    const { tool, scope } = target;
    if (isOwn(tool)) return { ...target, args: tool.check(target.args) };
    // 2. Authorise the call.
    const refusal = refusalOf(this.pool, tool, scope);
    if (refusal) throw refusal;
    // 3. Check the arguments, and any files among them.
    const form = checkedForm(tool);
    if (!isQuickToCheck(form, target.args)) await ownTurn();
    const args = vetArguments(form, target);
    if (tool.source.takes?.(args) === false) throw await notARead(this.pool, tool, requester);
    if (findValues(args, namesFile).length === 0) return { ...target, args };
    const owner = { ...requester, pool: this.pool.name };
    const maxBytes = this.pool.limits.maxServiceReplyBytes;
    const described = await describeFiles(args, this.parts.files, owner, maxBytes);
    return { ...target, args: described, hasFiles: true };
  }

  /** A write that has run keeps its outcome, even if its tool has since gone or been blocked. */
  async #refuse(running: RunningCall, refusal: unknown): Promise<Outcome> {
    const { entryPoint, name, args, audit } = running;
    audit.noteRefusal(refusal, args);
    const own = entryPoint.own.get(name);
    const isRead = (own && accessOf(own.definition) === "read") || audit.target?.access === "read";
    const write = isRead ? undefined : keyedWriteOf(running);
    const earlier = write && (await this.parts.writes.recall(write));
    if (!earlier) throw refusal;
    audit.isRepeat = true;
    return earlier;
  }

  // 4. Claim the write's key.
  async #writeOnce(running: RunningCall, target: CallTarget, write: KeyedWrite): Promise<Outcome> {
    const { limits } = this.pool;
    // It goes on if its caller leaves, so that a repeat can be told how it ended.
    const caller = { ...running.caller, signal: new AbortController().signal };
    const perform = () => this.#perform({ ...running, caller }, target, limits.writeKeyTtlMs);
    const { outcome, isRepeat } = await this.parts.writes.once(write, limits, perform);
    running.audit.isRepeat = isRepeat;
    return outcome;
  }

  /** What it stores of the result lasts at least `minTtlMs`. */
  async #perform(running: RunningCall, target: CallTarget, minTtlMs = 0): Promise<Outcome> {
    const { entryPoint, caller, askedAt, held } = running;
    const { tool, args, scope, access } = target;
    // Most calls have none.
    let notes: Notes | undefined;
    const context: CallContext = {
      ...caller,
      access,
      askedAt,
      deadline: performance.now() + this.pool.limits.callTimeoutMs,
      onNote: caller.onNote ?? ((note) => (notes ??= new Notes()).add(note)),
      onReplyBytes(bytes) {
        if (!held.add(bytes)) throw new SourceFailure("too_large", SHARE_IS_FULL);
      },
    };
    try {
      let result: CallToolResult;
      if (isOwn(tool)) result = await tool.run(args, context, scope);
      else {
        const { files, links } = this.parts;
        const loaded = target.hasFiles ? await loadFiles(args, files, caller, held) : args;
        // 5. Wait for a place at the service, 6. call it, and 7. redact its answer.
        result = await this.#send(tool, loaded, context, entryPoint.program !== undefined);
        if (result.content.some(({ type }) => type === "resource_link")) {
          await links.keep(
            caller,
            { service: tool.service.name, tool: tool.definition.name },
            result,
          );
        }
      }
      // 8. Make the result fit its reader.
      if (target.refine) result = await target.refine(result, caller);
      else if (!isOwn(tool) && tool.source.settings?.select && !running.wantsWhole) {
        result = (await entryPoint.narrow?.(result, tool, context, minTtlMs)) ?? result;
      }
      if (running.wantsWhole && access === "read") notes?.failIfStateLost();
      const reader = readerOf(this.pool, running, target, minTtlMs);
      result = (await entryPoint.presenter?.present(result, notes, reader)) ?? result;
      return { status: "complete", result };
    } catch (error) {
      running.audit.cause = Object(error).cause;
      return outcomeOf(notes?.putOnError(error) ?? error);
    }
  }

  /** Calls a service, between the config's hooks if it has any. */
  #send(
    tool: PoolTool,
    args: JsonObject,
    context: CallContext,
    isInProgram: boolean,
  ): Promise<CallToolResult> {
    const { hooks, configs } = this.parts;
    // The config may be replaced while the call waits.
    const authorise = () => {
      const newest = configs.current.pools.get(this.pool.name)?.pool;
      if (newest !== this.pool) requireStillAllowed(newest, tool, context, isInProgram);
    };
    const call = { tool, args, context, authorise };
    return hooks ? withHooks(hooks, this.pool, call) : callService(call);
  }

  /** Reads a resource that a result linked to, by the way that the call which gave it took. */
  async openLink(id: string, context: CallContext): Promise<CallToolResult> {
    const { name: pool, config } = this.pool;
    const link = await this.parts.links.find({ ...context, pool }, config.servers, id);
    const tool = await this.pool.find(link.tool, context);
    return this.#send(tool, {}, { ...context, link: link.uri }, false);
  }

  /** Puts on record a call that a check refused. */
  async auditUnsent(
    entryPoint: EntryPoint,
    call: Call,
    caller: Caller,
    { refusal, target }: { refusal: unknown; target: CallTarget | undefined },
  ): Promise<void> {
    const outcome = outcomeOf(refusal);
    const audit = new Audit(this.pool, this.parts, entryPoint, call, caller);
    audit.target = target;
    audit.noteRefusal(refusal, call.args);
    await audit.endUnsent(outcome);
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

function keyedWriteOf(running: RunningCall): KeyedWrite | undefined {
  const { name, args, caller, isModelsKey, held } = running;
  // Each write of a plan has a key of its own, so that the program can go on when it is sent again.
  if (caller.plan && name === "execute_code") return undefined;
  const key = writeKeyOf(running.callId, running.keyHeader);
  return key === undefined ? undefined : { ...caller, key, isModelsKey, call: [name, args], held };
}

function readerOf(
  { config }: Pool,
  { caller, wantsWhole, wantsCompact }: RunningCall,
  { tool, args, wrapperArgs, refine }: CallTarget,
  minTtlMs: number,
): Reader {
  const own = isOwn(tool) ? tool : undefined;
  const staysWhole = own?.staysWhole ?? false;
  const isNative = !isOwn(tool) && !wrapperArgs && config.surface === "native";
  const isSelected = refine || (!isOwn(tool) && tool.source.settings?.select);
  const compactForm = () =>
    own ? own.compactForm?.(args) : isSelected ? "complete" : formOfCall(args);
  return {
    owner: caller,
    kind: wantsWhole ? "program" : isNative ? "client" : "model",
    isOwnTool: own !== undefined,
    hasSchema: isNative && promisedOutput(tool, config) !== undefined,
    staysWhole: typeof staysWhole === "boolean" ? staysWhole : staysWhole(args),
    unpagedKey: own?.unpagedKey,
    minTtlMs,
    compact: wantsCompact ? compactForm() : undefined,
  };
}
