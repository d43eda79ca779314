import { Hono } from "hono";
import type { Logger } from "../core/logger.ts";
import type { Generation } from "../host/generation.ts";
import { refuseForeign } from "./foreign-requests.ts";
import type { LimitRate } from "./rate-limit.ts";
import { readMessage } from "./read-message.ts";
import { refusal } from "./refusal.ts";

export type Readiness = "starting" | "ready" | "degraded" | "stopping";

interface RouteContext {
  readonly current: () => Generation;
  readonly isStopping: () => boolean;
  readonly readiness: () => Promise<Readiness>;
  readonly limitRate: LimitRate;
  readonly boundToLoopback: boolean;
  readonly logger: Logger;
}

export function createRoutes(
  context: RouteContext,
): (request: Request) => Response | Promise<Response> {
  const app = new Hono({ strict: false });
  app.get("/healthz", (c) => c.json({ status: "ok" }));
  app.get("/readyz", async (c) => {
    const status = await context.readiness();
    // Replicas share their services and store: if "degraded" took one out, it would take all.
    return c.json({ status }, status === "ready" || status === "degraded" ? 200 : 503);
  });
  app.all("/agent/:pool", (c) => {
    if (context.isStopping()) {
      const headers = { "retry-after": "1", connection: "close" };
      return refusal("shutting_down", "The pool server is stopping. Nothing ran.", headers);
    }
    const generation = context.current();
    return generation.inFlight.track(
      servePool(c.req.raw, c.req.param("pool"), generation, context),
    );
  });
  app.notFound(() => refusal("not_found", "Pools are at /agent/<pool>."));
  app.onError((error, c) => {
    if (!c.req.raw.signal.aborted) context.logger.warn({ error: error.name }, "A request failed");
    return refusal("internal_error", "The pool server failed. See its log.");
  });
  return (request) => app.fetch(request);
}

async function servePool(
  request: Request,
  pool: string,
  { config, admit, endpoints }: Generation,
  { boundToLoopback, limitRate }: RouteContext,
): Promise<Response> {
  const foreign = refuseForeign(request, config, boundToLoopback);
  if (foreign) return foreign;

  const agent = await admit(request.headers.get("authorization"));
  if (typeof agent !== "string") return agent;

  const rate = config.agents.get(agent)?.requestsPerMinute ?? config.limits.requestsPerMinute;
  const limited = rate !== undefined && (await limitRate(agent, rate));
  if (limited) return limited;

  const endpoint = config.pools.get(pool)?.agents.includes(agent) && endpoints.get(pool);
  if (!endpoint) {
    // One answer for both cases, so that an agent cannot learn which pools exist.
    return refusal(
      "pool_not_found",
      'This agent has no such pool. Check the name, and the pool\'s "agents".',
    );
  }
  if (request.method !== "POST") {
    return refusal("method_not_allowed", "Use POST: a pool keeps no sessions.", { allow: "POST" });
  }
  const body = await readMessage(request, config.limits);
  return body instanceof Response ? body : endpoint(request, body.message, agent);
}
