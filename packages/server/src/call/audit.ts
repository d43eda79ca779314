import { isObject, type JsonObject, type KnownSecrets } from "@internal/helpers";
import {
  context,
  isSpanContextValid,
  propagation,
  type Span,
  SpanKind,
  SpanStatusCode,
  trace,
} from "@opentelemetry/api";
import { CHECK } from "../catalog/names.ts";
import type { Pool } from "../catalog/pool.ts";
import { HiddenTool } from "../catalog/unknown-tool.ts";
import type { Caller, CallOrigin, RequesterInPool } from "../core/call-context.ts";
import { IDENTITY } from "../core/identity.ts";
import { type Outcome, resultOf } from "../core/outcome.ts";
import { clip } from "../core/text.ts";
import { utf8Length, writeJson } from "../result/json-text.ts";
import { maskedArguments, maskedError, reasonOf } from "./audit-details.ts";
import { accessOf, type Call, type CallTarget, type EntryPoint, isOwn, isWrapper } from "./call.ts";

type TraceHeaders = Record<string, string>;

const MAX_ID_BYTES = 256;
const TRACEPARENT = /^00-(?!0{32})[\da-f]{32}-(?!0{16})[\da-f]{16}-[\da-f]{2}$/;
const TRACESTATE = /^[ -~]{1,512}$/;

/** What is counted of a call. Each text is a name in the config or a code of ours. */
export interface EndedCall {
  readonly pool: string;
  /** Absent for the pool's own tools, and for a name that points to no service. */
  readonly service: string | undefined;
  readonly outcome: string;
  readonly durationMs: number;
}

export interface AuditParts {
  /** Set if a write's audit line is to have its arguments: what to mask there. */
  readonly auditSecrets: KnownSecrets | undefined;
  /** Set if calls are counted. */
  readonly onEnd: ((call: EndedCall) => void) | undefined;
}

/** One call's audit line and span. By default they hold names and ids, never a call's data. */
export class Audit {
  /** The caller, with the trace context of this call's span. */
  readonly caller: Caller & RequesterInPool;
  target: CallTarget | undefined;
  /** Whether the answer is that of an earlier write. */
  isRepeat = false;
  /** What lay behind a failure. */
  cause: unknown;
  readonly #pool: Pool;
  readonly #entryPoint: EntryPoint;
  readonly #call: Call;
  readonly #parts: AuditParts;
  readonly #span: Span;
  readonly #startedAt = performance.now();
  #hidden: HiddenTool | undefined;
  /** The service that a refused call was meant for. One that is down may have listed no tool. */
  #meantFor: string | undefined;

  constructor(pool: Pool, parts: AuditParts, entryPoint: EntryPoint, call: Call, caller: Caller) {
    const { span, traceHeaders } = startSpan(caller.traceHeaders, entryPoint.program !== undefined);
    const origin = caller.origin ?? originIn(call.origin);
    this.caller = {
      ...caller,
      pool: pool.name,
      plan: call.plan ?? caller.plan,
      origin,
      traceHeaders,
    };
    this.#pool = pool;
    this.#entryPoint = entryPoint;
    this.#call = call;
    this.#parts = parts;
    this.#span = span;
  }

  noteRefusal(error: unknown, args: Call["args"]): void {
    const own = this.#entryPoint.own.get(this.#call.name);
    const name = own ? isWrapper(own) && args.name : this.#call.name;
    if (typeof name === "string") this.#meantFor = this.#pool.serviceFor(name)?.name;
    if (error instanceof HiddenTool) this.#hidden = error;
  }

  /** For a call that a check refused, which its host will not send. Only a write gets a line. */
  async endUnsent(refusal: Outcome): Promise<void> {
    const tool =
      this.target?.tool ?? this.#hidden?.tool ?? this.#entryPoint.own.get(this.#call.name);
    const isWrite = tool !== undefined && accessOf(tool.definition) === "write";
    // The call that follows starts the sign-in.
    if (isWrite && refusal.status === "failed") return this.end(refusal, false);
    this.#span.end();
  }

  /** With no outcome, the call was given up or the pool has a bug. */
  async end(outcome: Outcome | undefined, wasSent = true): Promise<void> {
    // A check runs nothing, and the call that follows has a line of its own.
    if (this.#call.name === CHECK) return this.#span.end();
    const bytes = outcome ? utf8Length(await writeJson(resultOf(outcome))) : 0;
    const { agent, person, signal, traceHeaders } = this.caller;
    const named = this.#entryPoint.own.get(this.#call.name);
    const reached = (this.target ?? this.#hidden)?.tool;
    const found = reached?.definition;
    const tool = found ?? named?.definition;
    const via = this.#entryPoint.program?.name ?? (found && isWrapper(named) && this.#call.name);
    const ending = endingOf(outcome);
    const isCancelled = signal.aborted && ending !== "ok" && ending !== "outcome_unknown";
    const isWrite = tool !== undefined && accessOf(tool) === "write";
    const line = {
      agent,
      ...(person && { person: person.id, issuer: person.issuer }),
      pool: this.#pool.name,
      tool: tool?.name ?? null,
      class: tool ? accessOf(tool) : null,
      ...(via && { via }),
      ...(this.#hidden?.code === "unknown_tool" && { blocked: true }),
      ...(isWrite && this.#writeFields(outcome, ending)),
      ...(!wasSent && { sent: false }),
      outcome: isCancelled ? "cancelled" : ending,
      ...(ending !== "ok" && !isCancelled && { reason: reasonOf(outcome, this.cause) }),
      ...(outcome?.status === "failed" && { effect: outcome.effect }),
      ...(outcome?.status === "needs_sign_in" && { service: outcome.service }),
      durationMs: Math.round((performance.now() - this.#startedAt) * 10) / 10,
      bytes,
      ...(this.isRepeat && { repeat: true }),
      ...(traceHeaders && { traceId: traceHeaders.traceparent?.slice(3, 35) }),
    };
    this.#pool.logger.info(line, "call");

    this.#endSpan(line);

    const service = reached && !isOwn(reached) ? reached.service.name : this.#meantFor;
    const { pool, durationMs } = line;
    this.#parts.onEnd?.({ pool, service, outcome: line.outcome, durationMs });
  }

  #writeFields(outcome: Outcome | undefined, ending: string): JsonObject {
    const { origin, plan } = this.caller;
    const { args, keyHeader } = this.#call;
    const conversation = origin?.conversation ?? this.caller.conversation;
    const callId = origin?.callId ?? idIn(args._callId ?? keyHeader);
    const secrets = this.#parts.auditSecrets;
    return {
      ...(conversation && { conversation }),
      ...(callId && { callId }),
      ...(plan && { plan }),
      ...(origin?.approver && { approver: origin.approver }),
      ...(secrets && maskedArguments(this.target?.args ?? args, secrets)),
      ...(secrets && outcome && ending !== "ok" && { error: maskedError(outcome, secrets) }),
    };
  }

  #endSpan(
    line: Record<"agent" | "pool" | "outcome", string> & Record<"tool" | "class", string | null>,
  ): void {
    const span = this.#span;
    if (!span.isRecording()) return span.end();
    if (line.tool) span.updateName(`tools/call ${line.tool}`);
    span.setAttributes({
      "mcp.method.name": "tools/call",
      "gen_ai.tool.name": line.tool ?? undefined,
      "toolpool.agent": line.agent,
      "toolpool.pool": line.pool,
      "toolpool.class": line.class ?? undefined,
      "error.type": line.outcome === "ok" ? undefined : line.outcome,
    });
    if (line.outcome !== "ok") span.setStatus({ code: SpanStatusCode.ERROR });
    span.end();
  }
}

function originIn(sent: unknown): CallOrigin | undefined {
  if (!isObject(sent)) return undefined;
  const { conversation, callId, approver } = sent;
  return { conversation: idIn(conversation), callId: idIn(callId), approver: idIn(approver) };
}

function idIn(value: unknown): string | undefined {
  return typeof value === "string" ? clip(value, MAX_ID_BYTES) : undefined;
}

function endingOf(outcome: Outcome | undefined): string {
  if (!outcome) return "internal_error";
  if (outcome.status === "complete") return outcome.result.isError ? "tool_error" : "ok";
  return outcome.status === "failed" ? outcome.code : "sign_in_required";
}

/** A request's W3C trace context. Baggage is left behind: it may hold what a user said. */
export function traceHeadersOf(meta: JsonObject, headers: Headers): TraceHeaders | undefined {
  return (
    validated(meta.traceparent, meta.tracestate) ??
    validated(headers.get("traceparent"), headers.get("tracestate"))
  );
}

/** Opens a span under `parent`, and gives the context for the service to continue. */
function startSpan(
  parent: TraceHeaders | undefined,
  isNested: boolean,
): { span: Span; traceHeaders: TraceHeaders | undefined } {
  const parentContext = parent ? propagation.extract(context.active(), parent) : context.active();
  const kind = isNested ? SpanKind.INTERNAL : SpanKind.SERVER;
  const span = trace
    .getTracer(IDENTITY.name, IDENTITY.version)
    .startSpan("tools/call", { kind }, parentContext);
  // With no OpenTelemetry SDK in this process, the trace still passes through unbroken.
  if (!isSpanContextValid(span.spanContext())) return { span, traceHeaders: parent };
  const own: TraceHeaders = {};
  propagation.inject(trace.setSpan(parentContext, span), own);
  return { span, traceHeaders: validated(own.traceparent, own.tracestate) ?? parent };
}

function validated(traceparent: unknown, tracestate: unknown): TraceHeaders | undefined {
  if (typeof traceparent !== "string" || !TRACEPARENT.test(traceparent)) return undefined;
  const hasState = typeof tracestate === "string" && TRACESTATE.test(tracestate);
  return hasState ? { traceparent, tracestate } : { traceparent };
}
