import { type Context, Hono } from "hono";
import type { Logger } from "../../core/logger.ts";
import { reasonOf } from "../../sources/sign-in/sign-in-method.ts";
import { refuseForeignHost } from "../foreign-requests.ts";
import type { Served } from "../served.ts";
import { callbackOf } from "./addresses.ts";
import { agree, comeBack, showConsent } from "./browser-steps.ts";
import { failedPage } from "./pages.ts";
import { RESOURCE_METADATA_PATH, resourceMetadata } from "./resource-metadata.ts";
import type { SignIns } from "./sign-ins.ts";

interface PublicContext {
  readonly current: () => Served;
  readonly boundToLoopback: boolean;
  readonly logger: Logger;
}

type Step = (request: Request, name: string, signIns: SignIns) => Promise<Response>;

/** The routes that need no credential: those for browsers, and for providers and clients to read. */
export function publicRoutes({ current, boundToLoopback, logger }: PublicContext): Hono {
  const open =
    (
      answer: (
        request: Request,
        name: string,
        served: Served,
      ) => Response | Promise<Response | undefined> | undefined,
    ) =>
    async (c: Context) => {
      const served = current();
      const foreign = refuseForeignHost(c.req.raw, served.config, boundToLoopback);
      return (
        foreign ?? (await answer(c.req.raw, c.req.param("name") ?? "", served)) ?? c.notFound()
      );
    };
  const page = (step: Step) =>
    open((request, name, { signIns, inFlight }) =>
      inFlight.track(step(request, name, signIns)).catch((error: unknown) => {
        const reason = reasonOf(error);
        logger.warn({ reason }, "A sign-in failed");
        return failedPage(reason);
      }),
    );

  return new Hono({ strict: false })
    .get("/sign-in/:name", page(showConsent))
    .post("/sign-in/:name", page(agree))
    .get("/sign-in/callback/:name", page(comeBack))
    .get("/sign-in/client/:name", open(clientDocument))
    .get(`${RESOURCE_METADATA_PATH}/:name`, open(resourceMetadata));
}

/** A client-ID metadata document: its own URL is the client's ID. */
async function clientDocument(
  _request: Request,
  service: string,
  { config, signIns }: Served,
): Promise<Response | undefined> {
  if (config.publicUrl === undefined || !signIns.has(service)) return undefined;
  const { clientMetadataUrl, redirectUri } = callbackOf(config.publicUrl, service);
  // It brings the MCP client, which a cold start does without.
  const { clientMetadata } = await import("../../sources/sign-in/clients.ts");
  return clientMetadataUrl
    ? Response.json({ client_id: clientMetadataUrl, ...clientMetadata(redirectUri) })
    : undefined;
}
