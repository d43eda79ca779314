import { randomBytes } from "node:crypto";
import {
  browse,
  CLIENT_SECRET,
  type IdentityProvider,
  startIdentityProvider,
} from "@fixtures/identity-provider";
import { afterAll, afterEach, beforeAll, vi } from "vitest";
import { type OAuthUser, type OAuthUserOptions, oauthUser } from "../src/index.ts";

// Nothing is sent to the app's origin: these tests hand the callback over as eve would.
const APP = "https://agent.test";
export const REDIRECT_URI = `${APP}/eve/v1/oauth/callback/127.0.0.1`;
export const CALLBACK_URL = `${APP}/eve/v1/connections/notes/callback/01ABC/eve%3Ainbox%3A1`;
export const KEY = newKey();
export const SIGN_IN_REQUIRED = { name: "ConnectionAuthorizationRequiredError" };

export let idp: IdentityProvider;

beforeAll(async () => {
  idp = await startIdentityProvider({ redirectUris: [REDIRECT_URI] });
});
afterEach(() => {
  vi.useRealTimers();
  Object.assign(idp, {
    paths: [],
    tokenRequests: [],
    accessTokenSeconds: 3600,
    rotatesRefreshTokens: true,
    intercept: undefined,
    edit: undefined,
  });
});
afterAll(() => idp[Symbol.asyncDispose]());

export function newKey() {
  return randomBytes(32).toString("base64");
}

/** A store as an app would write one. */
export function mapStore() {
  const rows = new Map<string, string>();
  return {
    rows,
    get: async (key: string) => rows.get(key),
    async replace(key: string, expected?: string, next?: string) {
      if (rows.get(key) !== expected) return false;
      if (next === undefined) rows.delete(key);
      else rows.set(key, next);
      return true;
    },
  };
}

export function adapter(options: Partial<OAuthUserOptions> = {}) {
  return oauthUser({
    issuer: idp.issuer,
    clientId: "agent",
    clientSecret: () => CLIENT_SECRET,
    scopes: ["openid", "offline_access"],
    encryptionKey: () => KEY,
    store: mapStore(),
    ...options,
  });
}

export function as(id: string, issuer = "app") {
  return { principal: { type: "user", id, issuer }, connection: { url: `${APP}/mcp` } } as const;
}

/** Starts a sign-in and visits the provider. Gives what eve would pass to `completeAuthorization`. */
export async function visit(
  auth: OAuthUser,
  id: string,
  person: { account?: string } = { account: id },
) {
  const request = { ...as(id), callbackUrl: CALLBACK_URL };
  const { challenge, resume } = await auth.startAuthorization(request);
  const params = Object.fromEntries((await browse(challenge.url ?? "", person)).searchParams);
  return { ...request, resume, callback: { method: "GET", params } };
}

export async function signIn(auth: OAuthUser, id = "ada") {
  return (await auth.completeAuthorization(await visit(auth, id))).token;
}

export async function tokenOf(auth: OAuthUser, id = "ada") {
  return (await auth.getToken(as(id))).token;
}

/** Moves the clock, the provider's included. */
export function pass(seconds: number) {
  const now = Date.now();
  vi.useFakeTimers({ toFake: ["Date"], now: now + seconds * 1000 });
  vi.setSystemTime(now + seconds * 1000);
}

export function tokenEndpointCalls() {
  return idp.paths.filter((path) => path === "/token").length;
}

export function atTokenEndpoint(respond: () => Response | undefined | Promise<undefined>) {
  idp.intercept = (path) => (path === "/token" ? respond() : undefined);
}
