import { join } from "node:path";
import { type RunningPoolServer, startPoolServer } from "@fixtures/harness";
import { type SupportServices, startSupportServices } from "@fixtures/services";
import { PROJECT, startVercel, type Vercel } from "@fixtures/vercel";
import { APP_DIR } from "../backend.ts";

/** The identity provider behind the people whom Vercel vouches for. */
export const PEOPLE_ISSUER = "https://sso.test";

export interface VercelBackend {
  /** What the agent needs in its environment. The only credential is Vercel's own OIDC token. */
  readonly env: Record<string, string>;
  readonly vercel: Vercel;
  readonly pools: RunningPoolServer;
  readonly data: SupportServices["data"];
}

/** The stand-ins for Vercel, services that take only Connect's tokens, and the real pool server. */
export async function startVercelBackend(running: AsyncDisposableStack): Promise<VercelBackend> {
  const vercel = running.use(await startVercel());
  for (const service of ["crm", "tickets", "notes", "slack", "github", "linear"]) {
    vercel.connect.connectors.set(`${service}/support`, {});
  }
  const services = running.use(
    await startSupportServices((service, token) => {
      const subject = vercel.connect.verify(`${service}/support`, token)?.subject;
      return subject?.id?.replace(`${PEOPLE_ISSUER}:`, "") ?? subject?.type;
    }),
  );
  const pools = running.use(
    await startPoolServer(join(APP_DIR, "toolpool.vercel.config.ts"), {
      env: {
        ...services.env,
        ...(await vercel.env()),
        SUPPORT_TEAM: PROJECT.team,
        SUPPORT_OWNER_ID: PROJECT.ownerId,
        SUPPORT_PROJECT_ID: PROJECT.projectId,
      },
    }),
  );
  const env = {
    ...services.env,
    ...(await vercel.env()),
    SAMPLE_AUTH: "vercel",
    SAMPLE_STAFF: `${PEOPLE_ISSUER}:lead,${PEOPLE_ISSUER}:oncall`,
    TOOLPOOL_URL: pools.url,
  };
  return { env, vercel, pools, data: services.data };
}
