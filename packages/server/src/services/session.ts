import { type JsonObject, within } from "@internal/helpers";
import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Requester } from "../core/call-context.ts";
import { freezeCount } from "../core/freezes.ts";
import { InFlight } from "../core/in-flight.ts";
import { ToolError } from "../core/outcome.ts";
import type { Credential } from "../sources/credentials/credential.ts";
import { redactTools } from "../sources/credentials/redact-tools.ts";
import { SourceFailure } from "../sources/failure.ts";
import type { Source, SourceCall, SourceEvents } from "../sources/source.ts";
import type { Dated } from "./common-catalog.ts";
import { ListingSchedule } from "./listing-schedule.ts";
import type { SessionHost } from "./session-host.ts";
import type { ServiceCatalog, ServiceTool } from "./tool-set.ts";

interface Attempt {
  readonly done: Promise<void>;
  readonly stop: AbortController;
  /** All requests share one timed wait. Otherwise each would wait anew for a service that hangs. */
  wait?: Promise<void>;
}

/** One source with its catalog. A call is sent only while the last listing is known to be current. */
export class Session implements SourceEvents {
  /** Whose state it holds. Absent while it serves everybody, or nobody yet. */
  owner: Requester | undefined;
  /** The last catalog that loaded. It outlives an outage, as the copies that hosts hold do. */
  catalog: ServiceCatalog | undefined;
  failure: SourceFailure | undefined;
  /** Whether it has listed its tools, and has not rested since. */
  isAwake = false;
  readonly credential: Credential;
  readonly inFlight = new InFlight();
  readonly schedule: ListingSchedule;
  readonly #host: SessionHost<Session>;
  /** Opened at the first listing, so that its code is not loaded until then. */
  #source: Source | undefined;
  readonly #mayStart: Promise<unknown> | undefined;
  #listing: Attempt | undefined;
  #freezesAtListing = 0;
  #idleTimer: NodeJS.Timeout | undefined;
  /** The state that its owner's last call went to. */
  #called: { readonly stateId: string | undefined } | undefined;
  #hasChanged = false;
  #isCatchingUp = false;
  #isClosed = false;

  /** It does not connect until `mayStart` has settled. */
  constructor(host: SessionHost<Session>, owner?: Requester, mayStart?: Promise<unknown>) {
    const { connector, limits, mayFreeze } = host;
    this.owner = owner;
    this.schedule = new ListingSchedule(limits, mayFreeze, () => void this.refresh());
    this.#host = host;
    this.credential = connector.credentialOf(owner?.person);
    this.#mayStart = mayStart;
  }

  get source(): Pick<Source, "keepsSession" | "stateId" | "mustStayOpen"> {
    return this.#source ?? { keepsSession: false };
  }

  /** Whether an owner's calls may have shaped it, and so what it lists. */
  get isUsed(): boolean {
    const called = this.#called;
    return !!called && (!this.#host.connector.isProgram || called.stateId === this.source.stateId);
  }

  /** Whether a change was announced that no listing has begun to fetch. */
  get hasChanged(): boolean {
    return this.#hasChanged;
  }

  /** Whether the service's tools may differ from `catalog`. */
  get isStale(): boolean {
    if (this.#host.mayFreeze && freezeCount() !== this.#freezesAtListing) return true;
    const isBehind = this.#hasChanged || this.#isCatchingUp || !this.isAwake;
    return isBehind || !!this.failure || !this.#source?.isCurrent;
  }

  get isListing(): boolean {
    return this.#listing !== undefined;
  }

  /** Shows an earlier catalog until it has one of its own. It has not listed, so it stays stale. */
  assume(earlier: Dated | undefined): void {
    if (this.catalog || !earlier) return;
    this.catalog = earlier.catalog;
    this.schedule.listedAt = earlier.at;
  }

  /** Starts its idle time anew. */
  touch(): void {
    if (this.schedule.isRunning || this.#isClosed) return;
    const onIdle = () =>
      this.inFlight.size > 0 || this.isListing ? this.touch() : this.#host.onIdle(this);
    this.#idleTimer = this.#idleTimer?.refresh() ?? setTimeout(onIdle, this.#host.idleMs).unref();
  }

  /** Lets go of its stream of changes, and keeps its state. It lists again before its next call. */
  rest(): void {
    this.isAwake = false;
    this.#source?.rest?.();
  }

  /** Waits a while for a catalog that is fit to show. */
  async ready(): Promise<void> {
    const { limits, connector } = this.#host;
    if (connector.isPersonal) {
      // The grant may have been revoked on another replica, or at the provider.
      const checked = this.credential.check().catch(sourceFailureOnly);
      const refusal = await within(limits.catalogWaitMs, checked);
      if (refusal?.kind === "needs_sign_in") return this.onLost(refusal);
    }
    const isBehind = connector.isPersonal ? this.isStale : this.#hasChanged;
    if (!this.schedule.mustWait(this, isBehind)) return this.#refreshIfOld();
    const done = this.refresh();
    const attempt = this.#listing;
    if (attempt) await (attempt.wait ??= within(limits.catalogWaitMs, done));
  }

  /** Lists the tools again. Those who ask meanwhile share the attempt. It never rejects. */
  refresh(): Promise<void> {
    if (this.#isClosed) return Promise.resolve();
    if (!this.#listing) {
      const stop = new AbortController();
      this.#listing = { stop, done: this.#list(stop) };
    }
    return this.#listing.done;
  }

  /** `lastCheck` runs after every wait, and throws if the call may no longer be sent. */
  async call(
    tool: ServiceTool,
    args: JsonObject,
    context: SourceCall,
    lastCheck: () => void,
  ): Promise<CallToolResult> {
    // List first if the tools may have changed, since this read may have become a write.
    if (this.isStale) await this.#catchUp(context);
    else this.#refreshIfOld();
    const service = `The service "${this.#host.name}"`;
    const { link } = context;
    const access = this.catalog?.toolSet.tools.get(tool.definition.name)?.access;
    const source = this.#source;
    if (!source || (link === undefined && access !== (tool.listedAs ?? context.access))) {
      throw new ToolError(
        "tool_changed",
        `${service} has changed or removed this tool, so it was not called. Search for it again.`,
      );
    }
    if (performance.now() >= context.deadline) {
      throw new ToolError(
        "service_busy",
        `${service} was not ready for this call in time, so it was not sent. Try again.`,
      );
    }
    lastCheck();
    if (this.owner) this.#called = { stateId: this.source.stateId };
    try {
      return await (link === undefined
        ? source.call(tool.definition, args, context)
        : (source.readResource?.(link, context) ?? noResources()));
    } catch (error) {
      // It may come back with other tools, so find out now rather than at the next refresh.
      if ((error as SourceFailure).kind === "unreachable") void this.refresh();
      throw error;
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.schedule.stop();
    clearTimeout(this.#idleTimer);
    // A call that is still queued must learn that it was never sent.
    this.failure ??= new SourceFailure("unreachable", "the pool has closed its connection");
    this.#listing?.stop.abort();
    await this.#listing?.done;
    await this.#source?.close();
  }

  markChanged(): void {
    this.#hasChanged = true;
  }

  onChanged(): void {
    this.markChanged();
    if (!this.failure) this.schedule.onChanged();
    this.#host.onChanged();
  }

  onLost(failure: SourceFailure): void {
    this.#settle(this.catalog, failure);
  }

  onOutput(line: string): void {
    this.#host.onOutput(this, line);
  }

  #refreshIfOld(): void {
    const { schedule } = this;
    if (!schedule.isRunning && !this.failure && schedule.isOverdue) void this.refresh();
  }

  /** Waits for a listing that began after the last change, since no earlier one shows it. */
  async #catchUp({ deadline }: SourceCall): Promise<void> {
    const { limits, connector } = this.#host;
    if (this.schedule.mayList) {
      const earlier = this.#hasChanged ? this.#listing?.done : undefined;
      const listed = Promise.resolve(earlier).then(() => this.refresh().then(() => true));
      // A program may be slow to start, and this call is what it starts for.
      const isStarting = connector.isProgram && !this.source.stateId && !this.failure;
      const waitMs = isStarting ? deadline - performance.now() : limits.catalogWaitMs;
      if ((await within(waitMs, listed)) && !this.failure) return;
    }
    // Whatever went wrong, the call itself was never sent.
    const { failure } = this;
    if (failure?.retryAfterMs !== undefined) {
      const retryAfterMs = this.schedule.quietForMs;
      throw new SourceFailure("rate_limited", failure.message, { retryAfterMs });
    }
    if (failure && REPORTED_AS_THEY_ARE.includes(failure.kind)) throw failure;
    throw new SourceFailure("unreachable", failure?.message ?? "it has not listed its tools yet");
  }

  async #list(stop: AbortController): Promise<void> {
    const host = this.#host;
    const timeoutMs = host.limits.catalogLoadMs;
    this.#isCatchingUp = this.isStale;
    this.#hasChanged = false;
    if (host.mayFreeze) this.#freezesAtListing = freezeCount();
    // Not `AbortSignal.timeout`, whose listeners would keep each listing alive until it fires.
    const timer = setTimeout(() => stop.abort(), timeoutMs).unref();
    let { catalog } = this;
    let failure: SourceFailure | undefined;
    try {
      if (this.#mayStart) await this.#mayStart;
      this.#source ??= await host.connector.open(this.credential, this);
      stop.signal.throwIfAborted();
      const context = { signal: stop.signal, timeoutMs, mayWatch: host.mayWatch(this) };
      const { instructions, warnings, ...listed } = await this.#source.list(context);
      // The source may be on a new connection now, of which the old catalog says nothing.
      this.#isCatchingUp = true;
      const redacted = {
        tools: await redactTools(listed.tools, this.credential.secrets),
        instructions: instructions && this.credential.secrets.redact(instructions),
        warnings: warnings?.map((text) => this.credential.redact(text)),
      };
      catalog = await host.read({ ...listed, ...redacted }, this);
    } catch (error) {
      const late = new SourceFailure("timeout", `its tools did not load within ${timeoutMs} ms`);
      failure = host.advise(stop.signal.aborted ? late : asFailure(error), this);
    }
    clearTimeout(timer);
    this.#listing = undefined;
    this.#isCatchingUp = false;
    this.#settle(catalog, failure);
  }

  #settle(catalog: ServiceCatalog | undefined, failure: SourceFailure | undefined): void {
    if (this.#isClosed) return;
    const before = { catalog: this.catalog, failure: this.failure };
    this.catalog = catalog;
    this.failure = failure;
    if (!failure && !this.isAwake) this.touch();
    this.isAwake ||= !failure;
    this.schedule.onSettled(failure, this.#hasChanged);
    this.#host.onSettled(this, before);
  }
}

const REPORTED_AS_THEY_ARE: readonly string[] = ["unauthorized", "needs_sign_in", "rate_limited"];

function asFailure(error: unknown): SourceFailure {
  if (error instanceof SourceFailure) return error;
  return new SourceFailure("invalid_reply", "its listing cannot be read");
}

function sourceFailureOnly(error: unknown): SourceFailure {
  if (error instanceof SourceFailure) return error;
  throw error;
}

function noResources(): Promise<never> {
  return Promise.reject(new SourceFailure("rejected", "it has no resources to read"));
}
