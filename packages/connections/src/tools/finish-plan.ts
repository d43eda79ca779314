import { setTimeout as sleep } from "node:timers/promises";
import type { JsonObject } from "@internal/helpers";
import { poolErrorIn } from "@internal/mcp";
import { DiscoveryError } from "@toolpool/discovery";

// About half a minute in all, which is time for a pool to restart.
const WAITS_MS = [250, 500, 1000, 2000, 4000, 8000, 15_000];
const MAX_PAUSES = 100;
const BUSY: readonly unknown[] = ["sandbox_busy", "store_unavailable"];

/**
 * Sends a program until its plan has ended. The pool pauses a long plan, and may itself be
 * restarted. Each write has its own key, so sending the call again repeats none.
 */
export async function finishPlan(
  send: () => Promise<JsonObject>,
  signal: AbortSignal | undefined,
): Promise<JsonObject> {
  let failures = 0;
  for (let pauses = 0; ; ) {
    const waitMs = WAITS_MS[failures];
    const result = await send().catch((error: unknown) => {
      if (waitMs === undefined || !mayPass(error)) throw error;
    });
    const { code } = poolErrorIn(result ?? {});
    if (code === "plan_paused" && ++pauses <= MAX_PAUSES) {
      failures = 0;
      continue;
    }
    if (result && (waitMs === undefined || !BUSY.includes(code))) return result;
    failures += 1;
    await sleep(waitMs, undefined, { signal });
  }
}

function mayPass(error: unknown): boolean {
  if (!DiscoveryError.is(error) || error.code === "sign_in_required") return false;
  return (
    error.status === undefined || error.status === 429 || error.status >= 500 || error.status < 300
  );
}
