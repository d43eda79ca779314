import { type ConnectTokenParams, startAuthorization } from "@vercel/connect";
import { askConnect } from "./ask-connect.ts";
import { currentDeployment } from "./deployment.ts";
import { AuthError } from "./errors.ts";
import type { Connector } from "./options.ts";
import type { Token } from "./token-cache.ts";
import { forgetTokens, getToken } from "./tokens.ts";

export interface SignInRequest {
  readonly callbackUrl: string;
  /** With `false`, only the person's browser calls `callbackUrl`, and Connect's servers do not. */
  readonly webhook?: boolean;
}

export interface Challenge {
  readonly url: string;
  readonly userCode?: string;
  readonly expiresAt?: string;
  readonly displayName?: string;
}

/** Gives the link at which a person consents to `params`. */
export async function startSignIn(
  connector: Connector,
  params: ConnectTokenParams,
  { callbackUrl, webhook }: SignInRequest,
): Promise<Challenge> {
  const deployment = await currentDeployment(connector);
  const request = startAuthorization(deployment.connector, params, {
    vercelToken: deployment.vercelToken,
    callbackUrl,
    // Resumes the turn even if the browser never comes back. Connect calls only https.
    ...(webhook !== false && callbackUrl.startsWith("https:") && { webhook: callbackUrl }),
    deviceCode: true,
  });
  const started = await askConnect(request, deployment, params.subject);
  const name = started.connector?.serviceName ?? started.connector?.name;
  return {
    url: started.url,
    ...(started.deviceCode && { userCode: started.deviceCode }),
    ...(started.expiresAt && { expiresAt: new Date(started.expiresAt).toISOString() }),
    ...(name && { displayName: name }),
  };
}

/** The callback proves nothing. Only Connect's answer for this person does. */
export async function finishSignIn(
  connector: Connector,
  params: ConnectTokenParams,
): Promise<Token> {
  await forgetTokens(connector, params);
  return getToken(connector, params).catch((error: AuthError) => {
    if (error.code !== "sign_in_required") throw error;
    throw new AuthError(
      "sign_in_incomplete",
      "The sign-in was refused or not finished. Ask again to start a new one.",
    );
  });
}
