import { DiscoveryError } from "@toolpool/discovery";
import { LRUCache } from "lru-cache";
import type { Guidance } from "../guidance.ts";
import { type Listing, listTools } from "../mcp/list-tools.ts";
import type { PoolClient, PoolRoute } from "../mcp/pool-client.ts";

const MAX_KEPT_BYTES = 128 * 1024 ** 2;
const MAX_LISTINGS = 10_000;

interface Offer extends Listing {
  readonly guidance: string | undefined;
}

/** A listing holds for a turn, or until a sign-in within it. */
interface Moment {
  readonly turn: string | null;
  readonly signIn: string | null;
}

export interface Listings {
  /** The endpoint's tools, its last ones if it cannot be asked, or nothing. */
  readonly get: (route: PoolRoute, moment: Moment) => Promise<Offer | undefined>;
  /** Asks now, and rejects on a failure. */
  readonly refresh: (route: PoolRoute, moment: Moment) => Promise<Offer>;
}

/**
 * Listings are kept in memory and not in eve's memo. That holds only 1 MB, travels with every step
 * of the session, and makes eve refuse all waiting calls when any part of it changes.
 */
export function createListings(client: PoolClient, guidance: Guidance | undefined): Listings {
  const offers = new LRUCache<string, Offer>({
    max: MAX_LISTINGS,
    maxSize: MAX_KEPT_BYTES,
    sizeCalculation: (offer) => JSON.stringify(offer).length,
  });
  // When each session last asked, and whether that left it with a listing.
  const asked = new LRUCache<string, { at: string; hasOffer: boolean }>({ max: MAX_LISTINGS });
  const keyOf = ({ url, scope }: PoolRoute) => JSON.stringify([url.href, scope]);

  async function refresh(route: PoolRoute, { signIn }: Moment): Promise<Offer> {
    const [listing, text] = await Promise.all([
      listTools(client.mcp, route),
      guidance?.(route, { signIn, signal: route.signal }),
    ]);
    const offer = { ...listing, guidance: text };
    offers.set(keyOf(route), offer);
    return offer;
  }

  async function get(route: PoolRoute, moment: Moment): Promise<Offer | undefined> {
    if (route.lacksPerson) return undefined;
    const session = JSON.stringify([route.url.href, route.sessionKey]);
    const at = JSON.stringify(moment);
    const last = asked.get(session);
    const kept = offers.get(keyOf(route));
    if (last?.at === at && (kept || !last.hasOffer)) return kept;

    const offer = await refresh(route, moment).catch((error: unknown) => {
      if (!DiscoveryError.is(error)) throw error;
      client.report("list the pool's tools", error, route);
      // Someone who is no longer admitted keeps nothing.
      if (error.code === "credential_refused" || error.code === "sign_in_required") {
        offers.delete(keyOf(route));
      }
      return offers.get(keyOf(route));
    });
    asked.set(session, { at, hasOffer: offer !== undefined });
    return offer;
  }

  return { get, refresh };
}
