import { type Channel, defineChannel, GET } from "eve/channels";
import { randomState } from "openid-client";
import type { Settings } from "./options.ts";

// Providers match a redirect URI exactly, and eve makes a new callback URL for every sign-in. So the
// provider is given one fixed route, and `state` tells that route where eve is waiting.

const ROUTE = "/eve/v1/oauth/callback/:provider";
const STATE = /^v1\.[\w-]+\.([\w-]+)\.([\w-]{1,1024})$/;
// No segment is empty or holds a backslash, so a browser cannot read the path as another host.
const EVE_CALLBACK = /^(?:\/[\w~-][\w.~-]*)+\/connections\/[\w%-][\w.%-]*\/callback\/\w+\/[\w%-]+$/;
// Not `error_description`: eve would keep the provider's text in the session.
const RELAYED_PARAMS = ["code", "state", "iss", "error"];
const HEADERS = { "cache-control": "no-store", "referrer-policy": "no-referrer" };

interface Redirect {
  readonly redirectUri: string;
  readonly state: string;
}

/** The fixed redirect URI, and a `state` that leads from it to eve's `callbackUrl`. */
export function redirectFor(callbackUrl: string, { issuer, appOrigin }: Settings): Redirect {
  const { origin, pathname } = new URL(callbackUrl);
  // A URI for each provider, so that one cannot be handed another's code (RFC 9700, 4.4.2.2).
  const provider = new URL(issuer).hostname.replace(/[[\]]/g, "").replaceAll(":", "-");
  const mount = pathname.slice(0, pathname.lastIndexOf("/v1/connections/"));
  return {
    redirectUri: new URL(`${mount}/v1/oauth/callback/${provider}`, appOrigin ?? origin).href,
    state: ["v1", randomState(), encode(provider), encode(pathname)].join("."),
  };
}

/**
 * The route that providers redirect to, for `agent/channels/oauth.ts`. One serves them all.
 *
 * @example
 * export default oauthCallback();
 */
export function oauthCallback(): Channel {
  return defineChannel({
    routes: [GET(ROUTE, async (request, { params }) => relay(request, params.provider))],
  });
}

function relay(request: Request, provider: string | undefined): Response {
  const received = new URL(request.url).searchParams;
  const [, startedWith = "", target = ""] = STATE.exec(received.get("state") ?? "") ?? [];
  const path = decode(target);
  if (decode(startedWith) !== provider || !EVE_CALLBACK.test(path) || /%2e/i.test(path)) {
    return new Response("This is not a sign-in that the agent started. Ask it for a new link.", {
      status: 400,
      headers: HEADERS,
    });
  }
  const query = new URLSearchParams([...received].filter(([key]) => RELAYED_PARAMS.includes(key)));
  const location = `${path}?${query.toString()}`;
  return new Response(null, { status: 303, headers: { ...HEADERS, location } });
}

function encode(text: string): string {
  return Buffer.from(text).toString("base64url");
}

function decode(text: string): string {
  return Buffer.from(text, "base64url").toString();
}
