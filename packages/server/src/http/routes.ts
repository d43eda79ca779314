import { Hono } from "hono";
import type { Logger } from "../core/logger.ts";
import { refuseForeign } from "./foreign-requests.ts";
import type { LimitRate } from "./rate-limit.ts";
import { readMessage } from "./read-message.ts";
import { refusal } from "./refusal.ts";
import type { Served } from "./served.ts";

export type Readiness = "starting" | "ready" | "degraded" | "stopping";

interface RouteContext {
  readonly current: () => Served;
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
    const served = context.current();
    return served.inFlight.track(servePool(c.req.raw, c.req.param("pool"), served, context));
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
  { config, admit, pools }: Served,
  { boundToLoopback, limitRate }: RouteContext,
): Promise<Response> {
  const foreign = refuseForeign(request, config, boundToLoopback);
  if (foreign) return foreign;

  const asker = await admit(request.headers);
  if (asker instanceof Response) return asker;
  const { agent } = asker;

  const rate = config.agents.get(agent)?.requestsPerMinute ?? config.limits.requestsPerMinute;
  const limited = rate !== undefined && (await limitRate(agent, rate));
  if (limited) return limited;

  const found = pools.get(pool);
  if (!found?.pool.config.agents.includes(agent)) {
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
  return body instanceof Response ? body : found.endpoint(request, body.message, asker);
}
