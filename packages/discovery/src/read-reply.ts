import { text } from "node:stream/consumers";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { z } from "zod";
import { DiscoveryError } from "./errors.ts";

const id = z.union([z.number(), z.string()]).nullish();
const replySchema = z.union([
  z.object({ id, result: z.record(z.string(), z.unknown()) }),
  z.object({ id, error: z.object({ code: z.number() }) }),
]);

export type Reply = z.infer<typeof replySchema>;

/** Reads the reply to a request from a JSON or SSE body, or `undefined` when the body holds none. */
export async function readReply(
  response: Response,
  requestId: number,
  maxBytes: number,
): Promise<Reply | undefined> {
  if (!response.body) return undefined;
  const body = response.body.pipeThrough(limitBytes(maxBytes));
  if (!/^text\/event-stream/i.test(response.headers.get("content-type") ?? "")) {
    return parseReply(await text(body));
  }
  const events = body
    .pipeThrough(new TextDecoderStream())
    // Some servers close the stream without the blank line that ends their last event.
    .pipeThrough(new TransformStream<string, string>({ flush: (stream) => stream.enqueue("\n\n") }))
    .pipeThrough(new EventSourceParserStream());
  // Leaving the loop closes the stream, which some servers would keep open.
  for await (const { data } of events) {
    const reply = parseReply(data);
    // A server that could not parse the request answers with no id.
    if (reply && Number(reply.id ?? requestId) === requestId) return reply;
  }
  return undefined;
}

function parseReply(json: string): Reply | undefined {
  try {
    return replySchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

function limitBytes(maxBytes: number): TransformStream<Uint8Array, Uint8Array<ArrayBuffer>> {
  let total = 0;
  return new TransformStream({
    transform(chunk: Uint8Array<ArrayBuffer>, controller) {
      total += chunk.byteLength;
      if (total > maxBytes) {
        throw new DiscoveryError(
          "reply_too_large",
          `The endpoint's reply is over ${maxBytes} bytes. Check that the URL is an MCP endpoint, or raise "maxReplyBytes".`,
        );
      }
      controller.enqueue(chunk);
    },
  });
}
