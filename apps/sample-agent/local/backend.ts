import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { sha256, startPoolServer } from "@fixtures/harness";
import { type SupportServices, startSupportServices } from "@fixtures/services";
import { type Calendar, startCalendar } from "./calendar.ts";

export const APP_DIR = join(import.meta.dirname, "..");

export interface Backend {
  /** What the agent needs in its environment. */
  readonly env: Record<"TOOLPOOL_URL" | "TOOLPOOL_TOKEN" | "SAMPLE_PASSWORD", string>;
  readonly data: SupportServices["data"] & { readonly calendar: Calendar };
}

/** The seeded services and the real pool server, with secrets that last for this run only. */
export async function startBackend(running: AsyncDisposableStack): Promise<Backend> {
  const token = newSecret();
  const services = running.use(await startSupportServices());
  const calendar = await startCalendar(running);
  const pools = running.use(
    await startPoolServer(join(APP_DIR, "toolpool.config.ts"), {
      env: {
        ...services.env,
        CALENDAR_URL: calendar.url,
        SUPPORT_TOKEN_SHA256: sha256(token),
        TOOLPOOL_ENCRYPTION_KEY: randomBytes(32).toString("hex"),
      },
    }),
  );
  return {
    env: { TOOLPOOL_URL: pools.url, TOOLPOOL_TOKEN: token, SAMPLE_PASSWORD: newSecret() },
    data: { ...services.data, calendar },
  };
}

function newSecret(): string {
  return randomBytes(32).toString("base64url");
}
