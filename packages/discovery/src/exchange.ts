import {
  fetchFollowing,
  isAdapterError,
  kindOf,
  untilAborted,
  withoutQuery,
} from "@internal/helpers";
import { DiscoveryError } from "./errors.ts";
import type { ResolvedOptions } from "./options.ts";
import { type Reply, readReply } from "./read-reply.ts";
import { normalizeToken } from "./token.ts";

// Nothing that is sent here writes, so it is safe to repeat after a 301 or 302 as well.
const REDIRECTS = [301, 302, 307, 308];

export interface Exchange {
  readonly method: "POST" | "DELETE";
  readonly headers: Readonly<Record<string, string>>;
  readonly message?: { readonly id: number; readonly method: string; readonly params: object };
  /** Told as soon as the headers arrive, since the body may never follow. */
  readonly onSession?: (sessionId: string) => void;
}

export interface Answer {
  readonly status: number;
  readonly reply: Reply | undefined;
  readonly sentToken: string | undefined;
}

/** One request and its answer, under one deadline. Any HTTP status is an answer. */
export async function exchange(options: ResolvedOptions, request: Exchange): Promise<Answer> {
  options.signal?.throwIfAborted();
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), options.timeoutMs);
  const signal = AbortSignal.any([deadline.signal, ...(options.signal ? [options.signal] : [])]);
  try {
    return await untilAborted(send(options, request, signal), signal);
  } catch (error) {
    options.signal?.throwIfAborted();
    if (DiscoveryError.is(error)) throw error;
    const endpoint = withoutQuery(options.url);
    throw deadline.signal.aborted
      ? new DiscoveryError(
          "timeout",
          `Asking ${endpoint} took over ${options.timeoutMs} ms. Check the endpoint and the credential's source, or raise "timeoutMs".`,
        )
      : new DiscoveryError(
          "network_error",
          `Could not reach ${endpoint} (${kindOf(error)}). Check the URL, and that the server is running.`,
        );
  } finally {
    clearTimeout(timer);
  }
}

async function send(
  options: ResolvedOptions,
  request: Exchange,
  signal: AbortSignal,
): Promise<Answer> {
  const { headers, token } = await credentials(options);
  for (const [name, value] of Object.entries(request.headers)) headers.set(name, value);
  const body = request.message && JSON.stringify({ jsonrpc: "2.0", ...request.message });
  const { reply: response } = await fetchFollowing(
    options.url,
    { method: request.method, headers, body, signal },
    (next, status) => REDIRECTS.includes(status) && next.origin === options.url.origin,
  );

  const sessionId = response.headers.get("mcp-session-id");
  if (sessionId) request.onSession?.(sessionId);
  const answer = { status: response.status, sentToken: token };
  if (response.ok && request.message) {
    return {
      ...answer,
      reply: await readReply(response, request.message.id, options.maxReplyBytes),
    };
  }
  await response.body?.cancel();
  // A failed eviction must not hide the refusal.
  if (response.status === 401) await Promise.try(() => options.evictToken?.()).catch(() => {});
  return { ...answer, reply: undefined };
}

async function credentials({
  getToken,
  headers: extra,
}: ResolvedOptions): Promise<{ headers: Headers; token: string | undefined }> {
  try {
    const headers = new Headers(typeof extra === "function" ? await extra() : extra);
    const token = getToken && normalizeToken(await getToken(), "getToken()");
    if (token) headers.set("authorization", `Bearer ${token}`);
    return { headers, token };
  } catch (error) {
    if (DiscoveryError.is(error)) throw error;
    if (isAdapterError(error)) throw new DiscoveryError("credential_unavailable", error.message);
    throw new DiscoveryError(
      "credential_unavailable",
      `Getting the token or the headers failed (${kindOf(error)}). That error's text is withheld because it may hold a secret; call the function directly to see it.`,
    );
  }
}
