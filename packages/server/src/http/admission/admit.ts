import { hash } from "node:crypto";
import { isLoopback } from "@internal/helpers";
import { LRUCache } from "lru-cache";
import type { Requester } from "../../core/call-context.ts";
import type { Logger } from "../../core/logger.ts";
import { refusal } from "../../core/refusal.ts";
import { KeysUnavailable, REFETCH_AFTER_MS } from "./key-set.ts";
import {
  createPersonOf,
  forwardedCaller,
  forwardedIdentity,
  type Identity,
  PRINCIPAL_HEADER,
} from "./person.ts";
import { createWorkloadVerifier, type VerifiedWorkload } from "./verify-workload.ts";
import { type AgentConfig, workloadsOf } from "./workloads.ts";

/** Gives who a request is from, or the refusal to send. */
export type Admit = (headers: Headers) => Promise<Requester | Response>;

/** The names that a browser or a proxy may reach the server by. */
export interface AllowedSites {
  readonly allowedHosts?: readonly string[];
  readonly allowedOrigins: readonly string[];
  readonly publicUrl?: string;
}

interface Bearer {
  readonly agent: string;
  readonly identity?: Identity | undefined;
}

const OWNER_HEADER = "toolpool-owner";
const CONVERSATION_HEADER = "toolpool-conversation";
const KEY = /^[ -~]{1,128}$/;
// Nearly every request to a local server says this, and to parse it costs more than the other checks.
const USUAL_LOOPBACK = /^(?:localhost|127\.0\.0\.1):\d+$/;
// A workload sends one token with many requests, and its signature need not be checked for each.
const RECHECK_AFTER_MS = 60_000;
const MAX_REMEMBERED_TOKENS = 10_000;

export function createAdmission(agents: ReadonlyMap<string, AgentConfig>, logger: Logger): Admit {
  // A token is looked up by its hash, so the time that this takes tells nothing of any token.
  const known = new Map<string, Bearer>(
    [...agents].flatMap(([agent, { tokenSha256 }]) =>
      tokenSha256.map((hex) => [hex.toLowerCase(), { agent }] as const),
    ),
  );
  const verify = createWorkloadVerifier([...workloadsOf(agents)], logger);
  const personOf = createPersonOf(agents);
  const verified = new LRUCache<string, VerifiedWorkload>({
    max: MAX_REMEMBERED_TOKENS,
    ttl: RECHECK_AFTER_MS,
    ttlResolution: 0,
    perf: { now: () => performance.now() },
  });

  async function workloadOf(token: string, digest: string): Promise<Bearer | undefined> {
    const earlier = verified.get(digest);
    if (earlier && Date.now() < earlier.expiresAt) return earlier;
    const workload = await verify(token);
    if (!workload) return undefined;
    verified.set(digest, workload);
    return workload;
  }

  async function bearerOf(authorization: string | null): Promise<Bearer | Response> {
    const token = bearerToken(authorization);
    if (token === undefined) return unauthorized(authorization !== null);
    const digest = hash("sha256", token);
    const holder = known.get(digest);
    if (holder) return holder;
    try {
      return (await workloadOf(token, digest)) ?? unauthorized(true);
    } catch (error) {
      if (!(error instanceof KeysUnavailable)) throw error;
      // A 401 would make the client throw away a token that may be good.
      return refusal(
        "keys_unavailable",
        "The keys of this token's issuer cannot be fetched, so it was not checked. Try again shortly.",
        { "retry-after": String(REFETCH_AFTER_MS / 1000) },
      );
    }
  }

  return async (headers) => {
    const bearer = await bearerOf(headers.get("authorization"));
    if (bearer instanceof Response) return bearer;
    const { agent } = bearer;
    const config = agents.get(agent) as AgentConfig;
    const header = config.users ? headers.get(PRINCIPAL_HEADER) : null;
    // A personal token comes first, or its holder could ask as someone else.
    const identity = bearer.identity ?? (header === null ? undefined : forwardedIdentity(header));
    if (identity instanceof Response) return identity;
    return withOwnerKeys({ agent, person: identity && personOf(identity, agent) }, headers);
  };
}

export function bearerToken(authorization: string | null): string | undefined {
  return /^bearer +(\S+)$/i.exec(authorization ?? "")?.[1];
}

function unauthorized(hasCredential: boolean): Response {
  const challenge = `Bearer realm="toolpool"${hasCredential ? ', error="invalid_token"' : ""}`;
  return refusal(
    "unauthorized",
    'Send "Authorization: Bearer <token>" with the token of an agent in the server\'s config.',
    { "www-authenticate": challenge },
  );
}

/** A requester with the keys that its request carries. Any agent may send them, since they grant nothing. */
function withOwnerKeys(requester: Requester, headers: Headers): Requester | Response {
  const owner = headers.get(OWNER_HEADER) ?? undefined;
  const conversation = headers.get(CONVERSATION_HEADER) ?? undefined;
  if (owner !== undefined && !KEY.test(owner)) return invalid(OWNER_HEADER);
  if (conversation !== undefined && !KEY.test(conversation)) return invalid(CONVERSATION_HEADER);
  if (requester.person) return { ...requester, conversation };
  const principal = headers.get(PRINCIPAL_HEADER);
  if (principal === null) return { ...requester, ownerKey: owner, conversation };
  // No header can hold a line break, so no other key is equal to this one.
  const caller = hash("sha256", forwardedCaller(principal), "base64url");
  return { ...requester, ownerKey: `${owner ?? ""}\n${caller}`, conversation };
}

function invalid(header: string): Response {
  return refusal(
    "invalid_owner",
    `The ${header} header is not valid, so nothing ran. Send 1 to 128 printable ASCII characters, or leave it out.`,
  );
}

/** Stops a web page from reaching the server, by its own origin or by rebinding a name to it. */
export function refuseForeign(
  request: Request,
  config: AllowedSites,
  boundToLoopback: boolean,
): Response | undefined {
  const origin = request.headers.get("origin");
  if (
    origin !== null &&
    !config.allowedOrigins.includes(origin) &&
    !isLoopback(hostnameOf(origin))
  ) {
    return refusal(
      "origin_not_allowed",
      'Requests from this Origin are refused. If you trust it, add it to "allowedOrigins".',
    );
  }
  return refuseForeignHost(request, config, boundToLoopback);
}

/** The check of `Host` alone, for the routes that are meant for browsers. */
export function refuseForeignHost(
  { headers, url }: Request,
  { allowedHosts, publicUrl }: AllowedSites,
  boundToLoopback: boolean,
): Response | undefined {
  if (!allowedHosts && !boundToLoopback) return undefined;
  const host = headers.get("host");
  if (host !== null && USUAL_LOOPBACK.test(host)) return undefined;
  const hostname = hostnameOf(host === null ? url : `http://${host}`);
  if (isLoopback(hostname) || allowedHosts?.includes(hostname)) return undefined;
  if (publicUrl !== undefined && hostname === hostnameOf(publicUrl)) return undefined;
  return refusal(
    "host_not_allowed",
    'Requests for this Host are refused. If it is the server\'s name, add it to "allowedHosts".',
  );
}

function hostnameOf(url: string): string {
  return URL.parse(url)?.hostname ?? "";
}
