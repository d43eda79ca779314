import { withoutQuery } from "@internal/helpers";
import { createRemoteJWKSet, customFetch, errors, type JWTVerifyGetKey } from "jose";
import type { Logger } from "../../core/logger.ts";

export const REFETCH_AFTER_MS = 5000;
const MAX_AGE_MS = 600_000;
// A client gives guidance five seconds, and should get the 503 within them.
const FETCH_TIMEOUT_MS = 3000;

/** The issuer's keys cannot be had, so the token is neither good nor bad. */
export class KeysUnavailable extends Error {}

/**
 * One issuer's public keys, fetched when they are old or a token names a new one. jose spaces out
 * only the fetches that succeed, so its own are turned off and all are spaced out here.
 *
 * Keys come only from the configured URL, with no redirect. While the issuer is down, keys that are
 * under ten minutes old keep working, and so do agents with a `tokenSha256`.
 */
export function createKeySet(url: string, logger: Logger): JWTVerifyGetKey {
  const remote = createRemoteJWKSet(new URL(url), {
    timeoutDuration: FETCH_TIMEOUT_MS,
    cacheMaxAge: Infinity,
    cooldownDuration: Infinity,
    [customFetch]: async (to, init) => {
      // It brings undici, which a cold start does without.
      const { proxyFor } = await import("../../sources/network/proxy.ts");
      return fetch(to, { ...init, dispatcher: proxyFor(new URL(to)) } as RequestInit);
    },
  });
  let lastFetch = Promise.resolve();
  let nextFetchAt = 0;
  let staleAt = 0;

  async function fetchKeys(): Promise<void> {
    nextFetchAt = Infinity;
    try {
      await remote.reload();
      staleAt = performance.now() + MAX_AGE_MS;
    } catch (error) {
      const reason = error instanceof errors.JOSEError ? error.message : "network error";
      logger.warn({ url: withoutQuery(url), reason }, "An issuer's keys are unavailable");
      throw new KeysUnavailable();
    } finally {
      nextFetchAt = performance.now() + REFETCH_AFTER_MS;
    }
  }

  /** Too soon after a fetch, its outcome stands for this one's. */
  function refresh(): Promise<void> {
    if (performance.now() >= nextFetchAt) lastFetch = fetchKeys();
    return lastFetch;
  }

  return async (header, token) => {
    if (performance.now() >= staleAt) await refresh();
    try {
      return await remote(header, token);
    } catch (error) {
      if (!(error instanceof errors.JWKSNoMatchingKey)) throw error;
      await refresh();
      return remote(header, token);
    }
  };
}
