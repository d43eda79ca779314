import { fetchFollowing, isObject, parseJson, untilAborted } from "@internal/helpers";
import { EventSourceParserStream } from "eventsource-parser/stream";

export interface SseBridge {
  readonly fetch: typeof fetch;
  readonly close: () => void;
}

/**
 * Makes one session of the 2024 HTTP+SSE transport look like Streamable HTTP. There, one long GET
 * names the URL to post to and carries every reply. Once it has ended, each request gets a 404.
 */
export function sseBridge(url: URL, maxReplyBytes: number, send: typeof fetch = fetch): SseBridge {
  const ended = new AbortController();
  const postUrl = Promise.withResolvers<URL | undefined>();
  const waiting = new Map<unknown, (reply: string | undefined) => void>();
  let listening: Promise<void> | undefined;

  async function listen(headers: Headers): Promise<void> {
    headers.set("accept", "text/event-stream");
    const init = { headers, signal: ended.signal };
    const { reply } = await fetchFollowing(url, init, (next) => next.origin === url.origin, send);
    if (!reply.ok || !/^text\/event-stream/i.test(reply.headers.get("content-type") ?? "")) return;
    const events = reply.body
      ?.pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream({ maxBufferSize: maxReplyBytes }));
    for await (const { event, data } of events ?? []) {
      if (event === "endpoint") {
        // The token goes to no other origin.
        const named = URL.parse(data, url.href);
        postUrl.resolve(named?.origin === url.origin ? named : undefined);
      }
      const message = parseJson(data);
      if (isObject(message) && !("method" in message)) waiting.get(message.id)?.(data);
    }
  }

  function close(): void {
    ended.abort();
    postUrl.resolve(undefined);
    for (const settle of waiting.values()) settle(undefined);
  }

  async function post(_url: unknown, init: RequestInit = {}): Promise<Response> {
    const signal = init.signal ?? undefined;
    listening ??= listen(new Headers(init.headers)).then(close, close);
    const target = await untilAborted(postUrl.promise, signal);
    if (!target || ended.signal.aborted) return new Response(null, { status: 404 });

    const { id } = JSON.parse(init.body as string) as { id?: number };
    const reply = Promise.withResolvers<string | undefined>();
    if (id !== undefined) waiting.set(id, reply.resolve);
    try {
      const accepted = await send(target, init);
      if (!accepted.ok || id === undefined) return accepted;
      await accepted.body?.cancel();
      return new Response(await untilAborted(reply.promise, signal));
    } finally {
      waiting.delete(id);
    }
  }

  return { fetch: post, close };
}
