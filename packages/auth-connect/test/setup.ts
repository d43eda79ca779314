import { randomUUID } from "node:crypto";
import { type ConnectorSpec, startVercel } from "@fixtures/vercel";
import { afterAll, afterEach, beforeEach, vi } from "vitest";

export const vercel = await startVercel({ intercept: true });
export const { tokenRequests } = vercel.connect;

export async function deployTo(environment: string) {
  vi.stubEnv("VERCEL_OIDC_TOKEN", await vercel.oidcToken({ environment, exp: 4_000_000_000 }));
}

/** A connector that no other test has, since the cache is the process's. */
export function newConnector(spec: ConnectorSpec = {}) {
  const uid = `crm/${randomUUID()}`;
  vercel.connect.connectors.set(uid, spec);
  return uid;
}

beforeEach(() => deployTo("production"));
afterEach(() => {
  vi.useRealTimers();
  vercel.fault = undefined;
  tokenRequests.length = 0;
});
afterAll(() => vercel.close());
