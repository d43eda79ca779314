import { type JsonObject, within } from "@internal/helpers";
import type { CallToolResult } from "@modelcontextprotocol/server";
import type { CallContext, Person, Requester } from "../core/call-context.ts";
import type { Limits } from "../core/limits.ts";
import type { Logger } from "../core/logger.ts";
import { ToolError } from "../core/outcome.ts";
import { CallGate } from "../limits/call-gate.ts";
import type { SignInConnector } from "../sign-in/connector.ts";
import type { SignInMethod } from "../sign-in/sign-in-method.ts";
import type { SourceFailure } from "../sources/failure.ts";
import { Cookies } from "../sources/network/cookies.ts";
import type { ServiceSettings } from "../sources/service-config.ts";
import type { Holding } from "./holdings.ts";
import type { LockedService } from "./lock/lock.ts";
import { catalogReader } from "./service-catalog.ts";
import { type ServiceLog, serviceLog } from "./service-log.ts";
import type { Session } from "./session.ts";
import { type OnDemand, Sessions } from "./sessions.ts";
import type { StateMarks } from "./state-marks.ts";
import {
  type ServiceCatalog,
  type ServiceTool,
  signInTool,
  type ToolSet,
  toolSetOf,
} from "./tool-set.ts";

/** All that a service's behaviour depends on. While it stays equal, the service can be kept. */
export interface ServiceSetup {
  readonly name: string;
  readonly config: ServiceSettings;
  readonly limits: Limits;
  readonly locked: LockedService | undefined;
}

/** How the server that a service is in wants it run. */
interface ServiceOptions {
  /** The gate of the service that this one replaces, with its calls in flight. */
  readonly gate?: CallGate | undefined;
  readonly demand?: OnDemand | undefined;
  readonly isEphemeral?: boolean | undefined;
  /** Absent where tools are listed and never called, as for a lock. */
  readonly marks?: StateMarks;
}

/** A session, as lent to one call. */
export interface Lease {
  readonly session: Session;
  /** Whether a failure on it would be everybody's. */
  readonly isShared: boolean;
  /** `authorise` runs after every wait, and throws if the call may no longer be sent. */
  call(
    tool: ServiceTool,
    args: JsonObject,
    context: CallContext,
    authorise: () => void,
  ): Promise<CallToolResult>;
}

/** The lister has just turned out to keep state, so the call needs its owner's session after all. */
class NeedsOwnSession extends Error {}

/** One entry of the config's services, with its sessions. Every pool that names it shares it. */
export class Service {
  readonly setup: ServiceSetup;
  readonly name: string;
  readonly gate: CallGate;
  readonly log: ServiceLog;
  /** What a person is shown in place of its tools until they have signed in. */
  readonly signInTools: ToolSet;
  readonly signIn: SignInMethod | undefined;
  /** Settles when the listing that it starts by itself, if any, has loaded or failed. */
  readonly firstListing: Promise<void> | undefined;
  readonly #sessions: Sessions;
  readonly #connector: SignInConnector;
  readonly #options: ServiceOptions;
  #restored: Promise<void> | undefined;

  constructor(
    setup: ServiceSetup,
    connector: SignInConnector,
    logger: Logger,
    options: ServiceOptions = {},
  ) {
    const { gate, demand, isEphemeral = false } = options;
    const { name, config, limits, locked } = setup;
    this.setup = setup;
    this.name = name;
    this.signIn = connector.signIn;
    this.log = serviceLog(name, logger);
    this.gate = gate ?? new CallGate(name, limits, logger);
    this.signInTools = toolSetOf(signInTool(name, config.description));
    this.#connector = connector;
    this.#options = options;
    const read = catalogReader({ ...config, name }, locked, limits.maxJsonDepth);
    const onBack = () => this.gate.reopen();
    const { log } = this;
    this.#sessions = new Sessions({
      name,
      limits,
      connector,
      read,
      log,
      demand,
      isEphemeral,
      onBack,
    });
    this.firstListing = demand ? undefined : this.lister?.refresh();
  }

  /** The session whose health is the service's. Absent where each person has their own credential. */
  get lister(): Session | undefined {
    return this.#sessions.lister;
  }

  /** What it lists on the pool's own credential, to an owner who has done nothing yet. */
  get catalog(): ServiceCatalog | undefined {
    return this.#sessions.common.latest?.catalog;
  }

  /** How many owners have a session or a program of their own. */
  get sessionCount(): number {
    return this.#sessions.owned.reduce((count) => count + 1, 0);
  }

  /** Whether it is not connected, only because nobody needs it. */
  get isIdle(): boolean {
    const { lister } = this;
    if (!this.#options.demand || !lister || lister.failure || lister.isListing) return false;
    return !lister.isAwake && !this.#sessions.owned.some(({ isAwake }) => isAwake);
  }

  /** The session whose catalog this requester is shown in place of the common one, if there is one. */
  ownSessionOf(requester: Requester): Session | undefined {
    const sessions = this.#sessions;
    if (this.lister) {
      const own = this.#connector.isShared ? undefined : sessions.find(requester);
      return own?.isUsed && !own.failure ? own : undefined;
    }
    const session = requester.person && sessions.of(sessions.holdings.take(requester));
    session?.touch();
    return session;
  }

  /** Waits a while for a catalog to show. With a saved one, the service is not asked. */
  async ready(own?: Session): Promise<void> {
    if (this.lister) await (this.#restored ??= this.#restore());
    await (own ?? this.lister)?.ready();
  }

  /** The first listing on a grant, if it is still to come. A token refresh can make it slow. */
  signedInListing(requester: Requester): Promise<void> | undefined {
    const session = this.signIn && (this.lister ?? this.ownSessionOf(requester));
    return session && !session.catalog && !session.failure ? session.refresh() : undefined;
  }

  /** Lists its tools on this requester's grant, and gives what kept that from working. */
  async failureFor(requester: Requester): Promise<SourceFailure | undefined> {
    const session = this.ownSessionOf(requester) ?? this.lister;
    if (!session) return undefined;
    if (session !== this.lister) await session.ready();
    else await within(this.setup.limits.catalogWaitMs, session.refresh());
    // While a listing is under way, the failure may be that of an earlier grant.
    return session.isListing ? undefined : session.failure;
  }

  /** Lends `work` a session: the owner's own, if the service keeps anything for a caller. */
  async withLease<T>(context: CallContext, work: (lease: Lease) => Promise<T>): Promise<T> {
    const { lister } = this;
    if (!lister && !context.person) throw personRequired(this.name);
    if (lister && this.#connector.isShared) {
      const lease = { session: lister, isShared: true, call: lister.call.bind(lister) };
      return lister.inFlight.track(work(lease)).finally(() => lister.touch());
    }
    const { holdings } = this.#sessions;
    const mustWait = this.#connector.isProgram && !holdings.hasRoomFor(context);
    const holding = mustWait ? await this.#waitToHold(context) : this.#hold(context);
    try {
      for (;;) {
        const lease = this.#leaseFor(holding);
        try {
          return await lease.session.inFlight.track(work(lease));
        } catch (error) {
          if (!(error instanceof NeedsOwnSession)) throw error;
        } finally {
          lease.session.touch();
        }
      }
    } finally {
      const { session, calls } = holding;
      // A copy that never started must not keep a place.
      const neverOpened = this.lister && session?.failure && !session.catalog;
      if (neverOpened && calls === 1 && session !== this.lister) this.#sessions.drop(session);
      holdings.release(holding);
    }
  }

  /** For when a person's grant has been replaced or revoked. */
  forget(person: Person): void {
    this.#sessions.forget(person);
  }

  async close(): Promise<void> {
    await Promise.all([this.#sessions.close(), this.signIn?.close?.()]);
  }

  async #restore(): Promise<void> {
    const { common } = this.#sessions;
    await common.restore();
    this.lister?.assume(common.latest);
  }

  #hold(requester: Requester): Holding {
    const holding = this.#sessions.holdings.take(requester);
    holding.calls += 1;
    return holding;
  }

  async #waitToHold(context: CallContext): Promise<Holding> {
    const { queueWaitMs, maxProgramCopies } = this.setup.limits;
    const maxWaitMs = Math.min(queueWaitMs, context.deadline - performance.now());
    const { holdings } = this.#sessions;
    const holding = await holdings.whenRoom(context, maxWaitMs, () => this.#hold(context));
    if (holding) return holding;
    throw new ToolError(
      "service_busy",
      `The service "${this.name}" runs a copy of its program for each caller, and none of the ${maxProgramCopies} that limits.maxProgramCopies allows is free, so this call was not sent. Try again shortly.`,
    );
  }

  #leaseFor(holding: Holding): Lease {
    const { lister, name: service } = this;
    const { isProgram } = this.#connector;
    const needsOwn = !lister || isProgram || !!holding.session || lister.source.keepsSession;
    const session = needsOwn ? this.#sessions.of(holding) : lister;
    const cookies = needsOwn ? undefined : this.#cookiesOf(holding);
    const stateNow = () => (cookies ?? session.source).stateId;
    return {
      session,
      // One owner's program may fail where the others' go on.
      isShared: session === lister && !isProgram,
      call: (tool, args, context, authorise) => {
        const send = (lastCheck?: () => void) =>
          session.call(tool, args, cookies ? { ...context, cookies } : context, () => {
            authorise();
            if (!needsOwn && session.source.keepsSession) throw new NeedsOwnSession();
            lastCheck?.();
          });
        const call = { service, isProgram, context, stateNow, send };
        return this.#options.marks?.[context.access](call) ?? send();
      },
    };
  }

  #cookiesOf(holding: Holding): Cookies {
    holding.cookies ??= new Cookies(() => this.lister?.credential);
    return holding.cookies;
  }
}

export function personRequired(service: string): ToolError {
  return new ToolError(
    "principal_required",
    `The service "${service}" acts as the person who is asking, and this request names none, so nothing ran. A schedule or an anonymous caller can use only the pool's shared services.`,
  );
}

/** One service as one requester finds it, at one moment. */
export interface ServiceView {
  readonly service: Service;
  readonly state: "ready" | "unavailable" | "needs_sign_in" | "needs_person";
  /** While it is unavailable, the tools that it last had. */
  readonly toolSet: ToolSet | undefined;
  readonly instructions: string | undefined;
  /** Set while it is unavailable only because its first listing has not ended. It waits for that. */
  readonly starting?: (() => Promise<void>) | undefined;
}

/** `own` is from the service's `ownSessionOf`. */
export function viewOfService(service: Service, own?: Session): ServiceView {
  const session = own ?? service.lister;
  if (!session) {
    return { service, state: "needs_person", toolSet: undefined, instructions: undefined };
  }
  const { failure } = session;
  const { catalog } = own ?? service;
  if (!service.lister && failure?.kind === "needs_sign_in") {
    const toolSet = service.signInTools;
    return { service, state: "needs_sign_in", toolSet, instructions: undefined };
  }
  const state = catalog && !failure ? "ready" : "unavailable";
  const { toolSet, instructions } = catalog ?? {};
  const starting = catalog || failure ? undefined : () => session.refresh();
  return { service, state, toolSet, instructions, starting };
}
