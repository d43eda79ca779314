import { hash, timingSafeEqual } from "node:crypto";
import { type Context, Hono } from "hono";
import { refusal } from "../core/refusal.ts";
import { viewOf } from "../surface/plans/plan.ts";
import type { PlanStore } from "../surface/plans/plan-store.ts";
import type { ActiveConfig } from "./active-config.ts";
import { bearerToken, refuseForeign } from "./admission/admit.ts";

export interface OperatorPages {
  metrics(): Promise<Response>;
  /** With a wait, the services are first asked whether they are still there. */
  status(recheckMs: number): Promise<Response>;
  countRefusal(status: number): void;
}

interface OperatorContext {
  readonly configs: { readonly current: ActiveConfig };
  readonly boundToLoopback: boolean;
  readonly operatorPages: OperatorPages;
  readonly plans: PlanStore;
}

/** `/metrics`, `/status` and `/plans/<id>`. They answer while the server drains, and are absent without `operators`. */
export function operatorRoutes({
  configs,
  boundToLoopback,
  operatorPages,
  plans,
}: OperatorContext): Hono {
  const app = new Hono({ strict: false });
  const serve = (path: string, page: (c: Context) => Promise<Response>) =>
    app.get(path, async (c) => {
      const { config } = configs.current;
      if (!config.operators) return c.notFound();
      const refused =
        refuseForeign(c.req.raw, config, boundToLoopback) ??
        refuseStranger(c.req.raw, config.operators.tokenSha256);
      if (refused) return refused;
      const response = await page(c);
      response.headers.set("cache-control", "no-store");
      return response;
    });
  serve("/metrics", () => operatorPages.metrics());
  serve("/status", (c) => operatorPages.status(Number(c.req.query("recheckMs")) || 0));
  serve("/plans/:id", async (c) => {
    const plan = await plans.find(c.req.param("id") ?? "");
    return plan ? Response.json(viewOf(plan)) : c.notFound();
  });
  return app;
}

function refuseStranger({ headers }: Request, hashes: readonly string[]): Response | undefined {
  const presented = hash("sha256", bearerToken(headers.get("authorization")) ?? "", "buffer");
  const matches = hashes.filter((hex) => timingSafeEqual(Buffer.from(hex, "hex"), presented));
  if (matches.length > 0) return undefined;
  return refusal(
    "unauthorized",
    'Send "Authorization: Bearer <token>" with a token whose hash is in the config\'s "operators".',
    { "www-authenticate": 'Bearer realm="toolpool-operators"' },
  );
}
