import { LRUCache } from "lru-cache";
import type { PoolView } from "../catalog/pool.ts";
import type { PoolTool } from "../catalog/section.ts";
import type { Requester } from "../core/call-context.ts";
import { clip } from "../core/text.ts";
import type { ServiceView } from "../services/service.ts";

const MAX_BYTES_FROM_ONE_SERVICE = 4096;
const MAX_BYTES_FROM_ALL_SERVICES = 16 * 1024;
const MIN_USEFUL_BYTES = 256;
const MAX_REMEMBERED = 10_000;
// After this long, few conversations that began without a service's advice are still going on.
const MISSED_FOR_MS = 3_600_000;

/**
 * The services' own instructions. A conversation keeps the guidance that it began with, so the
 * advice of a service that was starting, down or not signed in then comes with its tools instead.
 */
export class ServiceAdvice {
  readonly #missed = new LRUCache<string, true>({ max: MAX_REMEMBERED, ttl: MISSED_FOR_MS });
  readonly #told = new LRUCache<string, true>({ max: MAX_REMEMBERED });

  forGuidance({ serviceViews }: PoolView, requester: Requester): string[] {
    for (const serviceView of serviceViews) {
      const hasListed = serviceView.toolSet && serviceView.state !== "needs_sign_in";
      if (!hasListed) this.#missed.set(keyOf(serviceView, requester), true);
    }
    return quoted(serviceViews);
  }

  /** What the guidance may have lacked of these tools' services. A conversation gets each once. */
  besideHits(hits: readonly PoolTool[], view: PoolView, requester: Requester): string[] {
    const { agent, person, ownerKey, conversation } = requester;
    const late = view.serviceViews.filter((serviceView) => {
      const { service, instructions } = serviceView;
      if (!instructions || !hits.some((hit) => hit.service === service)) return false;
      const key = JSON.stringify([service.name, agent, person?.key, ownerKey, conversation]);
      if (!this.#missed.has(keyOf(serviceView, requester)) || this.#told.has(key)) return false;
      this.#told.set(key, true);
      return true;
    });
    return quoted(late);
  }
}

function keyOf({ service }: ServiceView, { person }: Requester): string {
  return JSON.stringify([service.name, service.lister ? null : person?.key]);
}

/** Line by line, so that a service cannot pass its words off as the pool's. */
function quoted(serviceViews: readonly ServiceView[]): string[] {
  const advisers = serviceViews.filter(({ instructions }) => instructions?.trim());
  const share = Math.max(MIN_USEFUL_BYTES, MAX_BYTES_FROM_ALL_SERVICES / advisers.length);
  const maxBytes = Math.floor(Math.min(MAX_BYTES_FROM_ONE_SERVICE, share));
  return advisers
    .slice(0, MAX_BYTES_FROM_ALL_SERVICES / maxBytes)
    .map(({ service, instructions = "" }) => {
      const lines = instructions.trim().split(/\r\n|[\n-\r\u0085\u2028\u2029]/);
      const quote = clip(lines.map((line) => `> ${line}`).join("\n"), maxBytes);
      return `The service "${service.name}" says of its own tools:\n${quote}`;
    });
}
