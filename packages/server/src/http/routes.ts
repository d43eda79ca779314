import { type Context, Hono } from "hono";
import type { Logger } from "../core/logger.ts";
import { refusal } from "../core/refusal.ts";
import { HeldMemory, type Quotas } from "../limits/quotas.ts";
import type { LimitRate } from "../limits/rate-limit.ts";
import { signOut, startSignIn } from "../sign-in/pages/agent-steps.ts";
import { publicRoutes } from "../sign-in/pages/routes.ts";
import type { PlanStore } from "../surface/plans/plan-store.ts";
import type { ActiveConfig, Admitted } from "./active-config.ts";
import { refuseForeign, refuseForeignHost } from "./admission/admit.ts";
import {
  pointToMetadata,
  RESOURCE_METADATA_PATH,
  resourceMetadata,
} from "./admission/resource-metadata.ts";
import { readMessage, withinShare } from "./bodies.ts";
import { type OperatorPages, operatorRoutes } from "./operator-routes.ts";

export interface Readiness {
  readonly status: "starting" | "ready" | "degraded" | "stopping";
  /** What is wrong with the store, if that is why it is degraded. */
  readonly reason?: string;
}

interface RouteContext {
  readonly configs: { readonly current: ActiveConfig; readonly isStopping: boolean };
  readonly operatorPages: OperatorPages;
  readonly plans: PlanStore;
  readonly readiness: () => Promise<Readiness>;
  readonly quotas: Quotas;
  readonly limitRate: LimitRate;
  readonly basePath: string;
  readonly boundToLoopback: boolean;
  readonly logger: Logger;
}

type Serve = (admitted: Admitted, c: Context) => Promise<Response>;

export function createRoutes(context: RouteContext): (request: Request) => Promise<Response> {
  const { configs } = context;
  const app = new Hono({ strict: false }).basePath(context.basePath || "/");
  app.get("/healthz", (c) => c.json({ status: "ok" }));
  app.get("/readyz", async (c) => {
    const readiness = await context.readiness();
    // Replicas share their services and store: if "degraded" took one out, it would take all.
    return c.json(readiness, ["ready", "degraded"].includes(readiness.status) ? 200 : 503);
  });
  app.route("/", operatorRoutes(context));
  const forAgents = (method: string, serve: Serve) => (c: Context) => {
    if (configs.isStopping) {
      const headers = { "retry-after": "1", connection: "close" };
      return refusal("shutting_down", "The pool server is stopping. Nothing ran.", headers);
    }
    const active = configs.current;
    const answer = admitToPool(c.req.raw, c.req.param("pool") ?? "", active, context).then(
      (admitted) => {
        if (admitted instanceof Response) return admitted;
        if (c.req.method === method) return serve(admitted, c);
        return refusal("method_not_allowed", `Use ${method} here. A pool keeps no sessions.`, {
          allow: method,
        });
      },
    );
    return active.inFlight.track(answer);
  };
  app.all(
    "/agent/:pool",
    forAgents("POST", (admitted) => serveMcp(admitted, context)),
  );
  app.all(
    "/agent/:pool/sign-in",
    forAgents("POST", async (admitted) => {
      const body = await readMessage(admitted.request, admitted.active.config.limits, {
        emptyBody: "{}",
      });
      return body instanceof Response ? body : startSignIn(admitted, body.message);
    }),
  );
  app.all(
    "/agent/:pool/sign-in/:service",
    forAgents("DELETE", (admitted, c) => signOut(admitted, c.req.param("service") ?? "")),
  );
  const refuseHost = (request: Request) =>
    refuseForeignHost(request, configs.current.config, context.boundToLoopback);
  app.route("/", publicRoutes({ ...context, refuseForeignHost: refuseHost }));
  app.get(
    `${RESOURCE_METADATA_PATH}/:pool`,
    (c) =>
      refuseHost(c.req.raw) ??
      resourceMetadata(c.req.raw, c.req.param("pool"), configs.current) ??
      c.notFound(),
  );
  app.notFound(() => refusal("not_found", `Pools are at ${context.basePath}/agent/<pool>.`));
  app.onError((error, c) => {
    if (!c.req.raw.signal.aborted) context.logger.warn({ error: error.name }, "A request failed");
    return refusal("internal_error", "The pool server failed. See its log.");
  });
  return async (request) => {
    const response = await app.fetch(request);
    const isCounted = response.status >= 400 && configs.current.config.operators;
    if (isCounted) context.operatorPages.countRefusal(response.status);
    return response;
  };
}

async function admitToPool(
  request: Request,
  pool: string,
  active: ActiveConfig,
  { boundToLoopback, limitRate }: RouteContext,
): Promise<Admitted | Response> {
  const { config, admit, pools } = active;
  const foreign = refuseForeign(request, config, boundToLoopback);
  if (foreign) return foreign;

  const requester = await admit(request.headers);
  if (requester instanceof Response) return pointToMetadata(requester, request, pool, active);
  const { agent } = requester;

  const rate = config.agents.get(agent)?.requestsPerMinute ?? config.limits.requestsPerMinute;
  const limited = rate !== undefined && (await limitRate(requester, rate));
  if (limited) return limited;

  const found = pools.get(pool);
  if (!found?.pool.config.agents.includes(agent)) {
    // One answer for both cases, so that an agent cannot learn which pools exist.
    return refusal(
      "pool_not_found",
      'This agent has no such pool. Check the name, and the pool\'s "agents".',
    );
  }
  return { ...found, request, requester, active };
}

function serveMcp(
  { request, requester, pool, endpoint, active }: Admitted,
  context: RouteContext,
): Promise<Response> {
  const { limits } = active.config;
  const held = new HeldMemory(context.quotas.requests, requester, limits.maxBufferedBytes);
  return withinShare(request, held, limits.maxRequestBytes, async (admit) => {
    const body = await readMessage(request, limits, { admit });
    if (body instanceof Response) return body;
    const newest = context.configs.current;
    if (newest === active) return endpoint(request, body.message, requester);
    // A body can take minutes to arrive, and its token may have been withdrawn meanwhile.
    const answer = admitToPool(request, pool.name, newest, context).then((again) =>
      again instanceof Response ? again : again.endpoint(request, body.message, again.requester),
    );
    return newest.inFlight.track(answer);
  });
}
