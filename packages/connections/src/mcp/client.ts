import { type JsonObject, untilAborted, withoutQuery } from "@internal/helpers";
import {
  type Answer,
  closeSession,
  DiscoveryError,
  type Endpoint,
  type Exchange,
  exchange,
  explainAnswer,
  handshakeRequest,
  legacyRequest,
  type Message,
  MODERN_VERSION,
  modernRequest,
  readReply,
  refusesCredential,
  resultOf,
  sessionHeaders,
  withoutToken,
} from "@internal/mcp";
import { LRUCache } from "lru-cache";

const MAX_REPLY_BYTES = 64 * 1024 ** 2;
const MAX_REASON_LENGTH = 1000;
const HANDSHAKE_TIMEOUT_MS = 10_000;
const IDLE_SESSION_MS = 10 * 60_000;
// What a server answers, without running anything, to a session or a version that it does not know.
const UNKNOWN_SESSION = [400, 404];

export interface Route extends Omit<Endpoint, "maxReplyBytes"> {
  /** A 2025-era server may keep state in a session, which is shared only where this is equal. */
  readonly sessionKey: string;
}

/** Sends one request in the era that the endpoint speaks. `modernHeaders` go only to the later. */
export type McpClient = (
  route: Route,
  message: Omit<Message, "id">,
  modernHeaders?: Exchange["headers"],
) => Promise<JsonObject>;

interface ClientOptions {
  readonly clientName: string;
  readonly protocolVersionDiscovery: boolean | undefined;
}

/** `null` for the 2026 era, which has no sessions. */
type Session = { readonly headers: Exchange["headers"]; readonly close: () => unknown } | null;

/** The part of an MCP client that listing and calling tools need, over Streamable HTTP. */
export function createClient({ clientName, protocolVersionDiscovery }: ClientOptions): McpClient {
  let lastId = 0;
  const modernUrls = new LRUCache<string, true>({ max: 1000 });
  const sessions = new LRUCache<string, Promise<Session>>({
    max: 1000,
    ttl: IDLE_SESSION_MS,
    updateAgeOnGet: true,
    ttlAutopurge: true,
    dispose: (opening) => void opening.then((session) => session?.close()).catch(() => {}),
  });

  async function open(route: Route): Promise<Session> {
    // Parallel calls wait for one handshake, so none of them may cancel it.
    const timeoutMs = Math.min(route.timeoutMs, HANDSHAKE_TIMEOUT_MS);
    const endpoint = { ...route, timeoutMs, maxReplyBytes: MAX_REPLY_BYTES, signal: undefined };
    if (protocolVersionDiscovery !== false) {
      const discover = { id: ++lastId, method: "server/discover", params: {} };
      const answer = await send(endpoint, modernRequest(discover, clientName));
      if (refusesCredential(answer)) throw failure(endpoint, answer, discover.method);
      const versions = resultOf(answer)?.supportedVersions;
      if (Array.isArray(versions) && versions.includes(MODERN_VERSION)) {
        modernUrls.set(route.url.href, true);
        return null;
      }
    }
    let sessionId: string | undefined;
    const onSession = (id: string) => {
      sessionId = id;
    };
    const answer = await send(endpoint, { ...handshakeRequest(++lastId, clientName), onSession });
    if (!resultOf(answer)) throw failure(endpoint, answer, "initialize");
    const headers = sessionHeaders(answer, sessionId);
    const initialized = { method: "notifications/initialized", params: {} };
    await exchange(endpoint, legacyRequest(initialized, headers));
    return { headers, close: () => sessionId && closeSession(endpoint, headers) };
  }

  return async function request(route, message, modernHeaders) {
    const endpoint = { ...route, maxReplyBytes: MAX_REPLY_BYTES };
    const key = JSON.stringify([route.url.href, route.sessionKey]);
    const known = modernUrls.has(route.url.href) ? Promise.resolve(null) : sessions.get(key);
    const forget = (stale: Promise<Session>) =>
      sessions.peek(key) === stale && sessions.delete(key);
    const reopen = () => {
      const opening = open(route);
      sessions.set(key, opening);
      // Only a real session is worth its place.
      opening.then(
        (session) => session ?? forget(opening),
        () => forget(opening),
      );
      return opening;
    };
    const sendIn = async (opening: Promise<Session>) => {
      const session = await untilAborted(opening, route.signal);
      const numbered = { ...message, id: ++lastId };
      return send(
        endpoint,
        session
          ? legacyRequest(numbered, session.headers)
          : modernRequest(numbered, clientName, modernHeaders),
      );
    };

    let answer = await sendIn(known ?? reopen());
    if (known && UNKNOWN_SESSION.includes(answer.status)) {
      modernUrls.delete(route.url.href);
      forget(known);
      answer = await sendIn(sessions.get(key) ?? reopen());
    }
    const result = resultOf(answer);
    if (!result || answer.status >= 300) throw failure(endpoint, answer, message.method);
    return result;
  };
}

/** A 401 has evicted the token and run nothing, so a fresh token gets one more try. */
async function send(endpoint: Endpoint, request: Exchange): Promise<Answer> {
  const read = (response: Response) => readReply(response, request.id ?? 0, MAX_REPLY_BYTES);
  const answer = await exchange(endpoint, { ...request, read });
  return answer.status === 401 ? exchange(endpoint, { ...request, read }) : answer;
}

function failure({ url }: Endpoint, answer: Answer, method: string): DiscoveryError {
  return withReason(explainAnswer(answer, withoutQuery(url), method), answer);
}

/** The endpoint's own reason, where it gave one, says more than our guess at the fix. */
export function withReason(error: DiscoveryError, { reply, sentToken }: Answer): DiscoveryError {
  const reason = reply && "error" in reply ? reply.error.message : undefined;
  if (typeof reason !== "string" || reason === "") return error;
  const [what] = error.message.split(". ", 1);
  const why = withoutToken(reason, sentToken).slice(0, MAX_REASON_LENGTH).toWellFormed();
  return new DiscoveryError(error.code, `${what}: ${why}`, error.status);
}
