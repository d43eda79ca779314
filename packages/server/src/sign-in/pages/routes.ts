import { type Context, Hono } from "hono";
import type { InFlight } from "../../core/in-flight.ts";
import type { Logger } from "../../core/logger.ts";
import { reasonOf } from "../sign-in-method.ts";
import { callbackOf, type Site } from "./addresses.ts";
import { comeBack, openLink } from "./browser-steps.ts";
import { errorPage, unknownLinkPage } from "./pages.ts";
import type { SignIns } from "./sign-ins.ts";

interface ActiveConfig {
  readonly config: Site;
  readonly signIns: SignIns;
  readonly inFlight: InFlight;
}

interface PublicContext {
  readonly configs: { readonly current: ActiveConfig };
  readonly refuseForeignHost: (request: Request) => Response | undefined;
  readonly logger: Logger;
}

type Answer = (request: Request, name: string, of: ActiveConfig) => Promise<Response | undefined>;
type Step = (request: Request, name: string, signIns: SignIns) => Promise<Response>;

/** The routes that need no credential: those for browsers, and for providers to read. */
export function publicRoutes({ configs, refuseForeignHost, logger }: PublicContext): Hono {
  const open = (answer: Answer) => async (c: Context) =>
    refuseForeignHost(c.req.raw) ??
    (await answer(c.req.raw, c.req.param("name") ?? "", configs.current)) ??
    c.notFound();
  const page = (step: Step) =>
    open((request, name, { signIns, inFlight }) =>
      inFlight.track(step(request, name, signIns)).catch((error: unknown) => {
        const reason = reasonOf(error);
        logger.warn({ reason }, "A sign-in failed");
        return errorPage(reason);
      }),
    );

  return new Hono({ strict: false })
    .get("/sign-in/:name", page(openLink))
    .post("/sign-in/:name", page(openLink))
    .get("/sign-in/callback/:name", page(comeBack))
    .get("/sign-in/client/:name", open(clientDocument))
    .get("/sign-in/*", page(unknownLinkPage));
}

/** A client-ID metadata document: its own URL is the client's ID. */
async function clientDocument(
  _request: Request,
  service: string,
  { config, signIns }: ActiveConfig,
): Promise<Response | undefined> {
  if (config.publicUrl === undefined || !signIns.has(service)) return undefined;
  const { clientMetadataUrl, redirectUri } = callbackOf(config.publicUrl, service);
  // It brings the MCP client, which a cold start does without.
  const { clientMetadata } = await import("../oauth/clients.ts");
  return clientMetadataUrl
    ? Response.json({ client_id: clientMetadataUrl, ...clientMetadata(redirectUri) })
    : undefined;
}
