import { isObject } from "../core/json.ts";
import type { RunCall } from "../pool/chain/chain.ts";
import type { Pool } from "../pool/pool.ts";
import type { Surface } from "../surface/surface.ts";
import type { Cancellations } from "./cancellations.ts";
import { directCall } from "./direct-call.ts";
import { directList } from "./direct-list.ts";
import { asDirect } from "./direct-request.ts";
import { refuseParamMismatch } from "./param-headers.ts";
import { createSdkRoute } from "./sdk-route.ts";

/** One pool spoken as MCP, in both protocol eras, to an agent that has been admitted. */
export type PoolEndpoint = (request: Request, message: unknown, agent: string) => Promise<Response>;

interface EndpointParts {
  readonly pool: Pool;
  readonly surface: Surface;
  readonly runCall: RunCall;
  readonly cancellations: Cancellations;
}

/**
 * The SDK builds a server for each request, which costs more than a call does. So plain, valid
 * calls and listings are answered directly, and the SDK has the rest, with every protocol error.
 * Both routes call the same `runCall` and `surface`.
 */
export function createPoolEndpoint({
  pool,
  surface,
  runCall,
  cancellations,
}: EndpointParts): PoolEndpoint {
  const viaSdk = createSdkRoute(pool, surface, runCall);

  return async (request, message, agent) => {
    const keyOf = (id: unknown) => JSON.stringify([agent, pool.name, id]);
    const mismatch = await refuseParamMismatch(request.headers, message, surface);
    if (mismatch) return mismatch;

    const direct = asDirect(request.headers, message);
    if (direct?.call) {
      const stop = new AbortController();
      const onEnd = direct.isModern ? undefined : cancellations.register(keyOf(direct.id), stop);
      return directCall(
        { ...direct, call: direct.call, request, agent, stop, onEnd },
        runCall,
        pool.logger,
      );
    }
    const listing = direct && (await directList(direct, surface));
    if (listing) return listing;

    if (
      isObject(message) &&
      message.method === "notifications/cancelled" &&
      isObject(message.params)
    ) {
      cancellations.cancel(keyOf(message.params.requestId));
    }
    return viaSdk(request, message, agent);
  };
}
