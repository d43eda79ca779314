// The one judgement of a service's state, for /readyz, /status, the metrics and `toolpool.catalog`.
import { within } from "@internal/helpers";
import type { FailureKind, SourceFailure } from "../sources/failure.ts";
import { traitsOf } from "../sources/service-config.ts";
import type { Service } from "./service.ts";
import { forOperator } from "./service-log.ts";

/** What the operator has to mend. More causes may be added. */
type Cause =
  | "unreachable"
  | "cannot_start"
  | "bad_document"
  | "exited"
  | "timeout"
  | "unauthorized"
  | "wants_oauth"
  | "needs_sign_in"
  | "rate_limited"
  | "bad_reply";

export interface Health {
  /**
   * `per_user` is a service that only people connect to, each with their own grant. `idle` is one
   * with `onDemand` that nobody needs just now.
   */
  readonly state: "starting" | "ready" | "unavailable" | "per_user" | "idle";
  /** While it is unavailable. */
  readonly cause?: Cause;
  /** Why it is not ready, in words, with no credential in them. */
  readonly reason?: string;
  /** Set on an HTTP API that is ready by its document, until a call shows whether it answers. */
  readonly isUntried?: true;
}

const CAUSES: Partial<Record<FailureKind, Cause>> = {
  unreachable: "unreachable",
  dropped: "unreachable",
  cannot_start: "cannot_start",
  bad_document: "bad_document",
  exited: "exited",
  timeout: "timeout",
  unauthorized: "unauthorized",
  needs_sign_in: "needs_sign_in",
  rate_limited: "rate_limited",
};
// So that no agent can keep a service listing without a pause.
const FRESH_FOR_MS = 1000;
const RECHECK_WAIT_MS = 20_000;

/** Those that outlasted a recheck's wait, and have still not answered. */
const silent = new WeakSet<Service>();
/** When a recheck last tried one that had failed. */
const retriedAt = new WeakMap<Service, number>();

export function healthOf(service: Service): Health {
  const { lister, catalog, isIdle, gate, setup } = service;
  if (lister?.failure) {
    const reason = forOperator(lister, lister.failure.message);
    return { state: "unavailable", cause: causeOf(lister.failure), reason };
  }
  if (silent.has(service)) {
    return { state: "unavailable", cause: "timeout", reason: "it does not list its tools" };
  }
  if (lister && !catalog && !isIdle) return { state: "starting", reason: "it is still connecting" };

  // An API's tools come from its document, so its calls are all that shows whether it is up.
  const isApi = traitsOf(setup.config).listsFromDocument;
  const { unanswered = 0 } = gate;
  if (unanswered >= (isApi ? 1 : setup.limits.breakerFailures)) {
    const calls = unanswered === 1 ? "call" : `${unanswered} calls`;
    const how =
      gate.lastFault && `${unanswered === 1 ? "" : ", most recently"} with ${gate.lastFault}`;
    return {
      state: "unavailable",
      cause: "unreachable",
      reason: `its last ${calls} failed${how ?? ""}`,
    };
  }
  if (!lister) return { state: "per_user", reason: "each person signs in to it" };
  if (isIdle) return { state: "idle", reason: "it connects on first use" };
  return { state: "ready", ...(isApi && gate.unanswered === undefined && { isUntried: true }) };
}

/** Has services list their tools again, since one may have gone, or come back, without notice. */
export async function recheck(
  services: readonly Service[],
  waitMs = RECHECK_WAIT_MS,
): Promise<void> {
  const checks = services.map(async (service) => {
    const session = service.lister;
    if (!session || silent.has(service)) return;
    if (session.failure) {
      // Its own next attempt may be many seconds away.
      const wasJustTried = Date.now() - (retriedAt.get(service) ?? 0) < FRESH_FOR_MS;
      if (wasJustTried || !session.schedule.mayList) return;
      retriedAt.set(service, Date.now());
    } else {
      const isFresh = session.isAwake && Date.now() - session.schedule.listedAt < FRESH_FOR_MS;
      if (!session.catalog || isFresh) return;
    }
    const listed = session.refresh().then(() => true);
    if (await within(Math.min(waitMs, RECHECK_WAIT_MS), listed)) return;
    silent.add(service);
    void listed.then(() => silent.delete(service));
  });
  await Promise.all(checks);
}

function causeOf({ kind, challenge = "" }: SourceFailure): Cause {
  return /\bresource_metadata=/i.test(challenge) ? "wants_oauth" : (CAUSES[kind] ?? "bad_reply");
}
