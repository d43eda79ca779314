import { EVE_CONNECTION, isObject } from "@internal/helpers";
import { isOwn } from "../call/call.ts";
import type { Chain } from "../call/chain.ts";
import { listedForm, promisedOutput } from "../catalog/section.ts";
import { ownerId, type Requester, type Resumption } from "../core/call-context.ts";
import type { InFlight } from "../core/in-flight.ts";
import type { SignIns } from "../sign-in/pages/sign-ins.ts";
import type { Surface } from "../surface/surface.ts";
import { type Cancellations, directCall } from "./direct-call.ts";
import { directDiscover, directList } from "./direct-list.ts";
import { asDirect, refuseParamMismatch } from "./direct-request.ts";
import { rememberElicitation } from "./elicitation/host-abilities.ts";
import { handOverLinks, resumeAfterLinks } from "./elicitation/service-links.ts";
import { withElicitation } from "./elicitation/sign-in-links.ts";
import { runForEve, surfaceForEve } from "./eve-connection.ts";
import type { RunCall } from "./run-call.ts";
import { createSdkRoute } from "./sdk-route.ts";

/** One pool spoken as MCP, in both protocol eras, to an agent that has been admitted. */
export type PoolEndpoint = (
  request: Request,
  message: unknown,
  requester: Requester,
) => Promise<Response>;

interface EndpointParts {
  readonly chain: Chain;
  readonly surface: Surface;
  readonly inFlight: InFlight;
  readonly cancellations: Cancellations;
  readonly signIns: SignIns;
}

/**
 * The SDK builds a server for each request, which costs more than a call does. So plain, valid
 * calls, listings and discoveries are answered directly, and the SDK has the rest, with every protocol error.
 * Both routes call the same `runCall` and `surface`.
 */
export function createPoolEndpoint({
  chain,
  surface,
  inFlight,
  cancellations,
  signIns,
}: EndpointParts): PoolEndpoint {
  const { pool } = chain;
  const { entryPoint } = surface;
  const hasSignIn = signIns.personal(pool.name).length > 0;
  const runInPool: RunCall = async (call, caller) => {
    // A streamed call outlives its request's handler.
    const { outcome, target } = await inFlight.track(chain.run(entryPoint, call, caller));
    if (outcome.status === "needs_sign_in" && caller.person) {
      await signIns.noteRefusal(pool.name, caller.person, outcome.service);
    }
    const listed = target && !target.wrapperArgs && !isOwn(target.tool) ? target.tool : undefined;
    return { outcome, outputSchema: listed && promisedOutput(listed, pool.config) };
  };
  // Only a service's own tool can ask for headers.
  const listedAs = async (name: string, requester: Requester) =>
    (entryPoint.whyNotDirect === undefined || entryPoint.pinned?.has(name)) &&
    !entryPoint.own.has(name)
      ? pool.find(name, requester).then(
          (tool) => listedForm(tool, pool.config),
          () => undefined,
        )
      : undefined;
  const linkParts = { pool: pool.name, tickets: signIns.tickets };
  const forEve = surfaceForEve(surface);
  const viaSdk = createSdkRoute();

  return async (request, message, requester) => {
    const keyOf = (id: unknown) => `${pool.name}\n${JSON.stringify(id)}\n${ownerId(requester)}`;
    const mismatch = await refuseParamMismatch(request.headers, message, (name) =>
      listedAs(name, requester),
    );
    if (mismatch) return mismatch;

    const maySignIn = hasSignIn && requester.person !== undefined;
    const [shown, adapted] = request.headers.has(EVE_CONNECTION)
      ? [forEve, runForEve(runInPool)]
      : [surface, runInPool];
    const direct = asDirect(request.headers, message);
    const run: RunCall = async (call, caller) => {
      const again = (resumption?: Resumption) => adapted(call, { ...caller, resumption });
      const linked = { ...linkParts, request, message, person: caller.person, run: again };
      // A direct request has no state to go on from.
      const resumed = direct ? undefined : await resumeAfterLinks(linked);
      if (resumed) return resumed;
      const answer = await adapted(call, caller);
      const hasFailed = "outcome" in answer && answer.outcome.status === "failed";
      return hasFailed ? handOverLinks(answer, linked) : answer;
    };
    const runCall = maySignIn ? withElicitation(run, request, message, signIns, pool.name) : run;
    if (direct?.call) {
      const stop = new AbortController();
      const onEnd = direct.isModern ? undefined : cancellations.register(keyOf(direct.id), stop);
      return directCall(
        { ...direct, call: direct.call, request, requester, stop, onEnd },
        runCall,
        pool.logger,
      );
    }
    if (direct?.method === "server/discover") {
      return directDiscover(direct.id, await surface.guidance(requester));
    }
    const listing = direct && (await directList(direct, shown, requester));
    if (listing) return listing;

    if (
      isObject(message) &&
      message.method === "notifications/cancelled" &&
      isObject(message.params)
    ) {
      cancellations.cancel(keyOf(message.params.requestId));
    }
    return rememberElicitation(message, await viaSdk(request, message, requester, shown, runCall));
  };
}
