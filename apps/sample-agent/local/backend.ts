import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { sha256, startPoolServer } from "@fixtures/harness";
import { type SupportServices, startSupportServices } from "@fixtures/services";

export const APP_DIR = join(import.meta.dirname, "..");

export interface Backend {
  /** What the agent needs in its environment. */
  readonly env: Record<"TOOLPOOL_URL" | "TOOLPOOL_TOKEN" | "SAMPLE_PASSWORD", string>;
  readonly data: SupportServices["data"];
}

/** The seeded services and the real pool server, with secrets that last for this run only. */
export async function startBackend(running: AsyncDisposableStack): Promise<Backend> {
  const token = newSecret();
  const services = running.use(await startSupportServices());
  const pools = running.use(
    await startPoolServer(join(APP_DIR, "toolpool.config.ts"), {
      env: { ...services.env, SUPPORT_TOKEN_SHA256: sha256(token) },
    }),
  );
  return {
    env: { TOOLPOOL_URL: pools.url, TOOLPOOL_TOKEN: token, SAMPLE_PASSWORD: newSecret() },
    data: services.data,
  };
}

function newSecret(): string {
  return randomBytes(32).toString("base64url");
}
