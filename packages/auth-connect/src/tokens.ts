import { isSendableToken } from "@internal/helpers";
import { type ConnectTokenParams, getTokenResponse, revokeToken } from "@vercel/connect";
import { askConnect } from "./ask-connect.ts";
import { currentDeployment, type Deployment } from "./deployment.ts";
import { AuthError } from "./errors.ts";
import type { Connector } from "./options.ts";
import { type Token, TokenCache } from "./token-cache.ts";

const MAX_TOKENS = 50_000;
const DEFAULT_VALIDITY_BUFFER_MS = 30_000;

// One for the process, since an `auth` function makes a new adapter for every call.
const cache = new TokenCache(MAX_TOKENS);

export async function getToken(connector: Connector, params: ConnectTokenParams): Promise<Token> {
  const deployment = await currentDeployment(connector);
  return cache.get(ownerOf(deployment, params), keyOf(deployment, params), () =>
    requestToken(deployment, params),
  );
}

export async function evictToken(connector: Connector, params: ConnectTokenParams): Promise<void> {
  cache.evict(keyOf(await currentDeployment(connector), params));
}

/** Drops the subject's tokens here, whatever their scopes, and leaves its grant alone. */
export async function forgetTokens(
  connector: Connector,
  params: ConnectTokenParams,
): Promise<void> {
  cache.forget(ownerOf(await currentDeployment(connector), params));
}

export async function revokeGrant(connector: Connector, params: ConnectTokenParams): Promise<void> {
  const deployment = await currentDeployment(connector);
  const { subject, installationId } = params;
  const { vercelToken } = deployment;
  try {
    const request = revokeToken(deployment.connector, { subject, installationId }, { vercelToken });
    await askConnect(request, deployment, subject);
  } finally {
    cache.forget(ownerOf(deployment, params));
  }
}

async function requestToken(deployment: Deployment, params: ConnectTokenParams): Promise<Token> {
  const { connector, vercelToken } = deployment;
  // Past the SDK's own cache, which would give back a token that was evicted here.
  const request = getTokenResponse(connector, params, { vercelToken, forceRefresh: true });
  const response = await askConnect(request, deployment, params.subject);
  if (typeof response?.token !== "string" || !isSendableToken(response.token)) {
    throw new AuthError("connect_unavailable", "Vercel Connect sent no token. Try again later.");
  }
  const { token, expiresAt } = response;
  // A token that lives less than the buffer would otherwise be bought anew for every call.
  const buffer = Math.min(
    params.validityBufferMs ?? DEFAULT_VALIDITY_BUFFER_MS,
    (expiresAt - Date.now()) / 2,
  );
  return { token, expiresAt: expiresAt - buffer };
}

function ownerOf({ connector }: Deployment, { subject }: ConnectTokenParams): string {
  return JSON.stringify([connector, subject]);
}

function keyOf(deployment: Deployment, params: ConnectTokenParams): string {
  return JSON.stringify([
    deployment.projectId,
    deployment.environment,
    deployment.connector,
    params,
  ]);
}
