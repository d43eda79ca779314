import { text } from "node:stream/consumers";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { z } from "zod";
import { DiscoveryError } from "./errors.ts";

const replySchema = z.union([
  z.object({ result: z.record(z.string(), z.unknown()) }),
  z.object({ error: z.object({ code: z.number() }) }),
]);

export type Reply = z.infer<typeof replySchema>;

/** Reads the JSON-RPC reply in a JSON or SSE body, or `undefined` when the body holds none. */
export async function readReply(response: Response, maxBytes: number): Promise<Reply | undefined> {
  if (!response.body) return undefined;
  const body = response.body.pipeThrough(limitBytes(maxBytes));
  if (!/^text\/event-stream/i.test(response.headers.get("content-type") ?? "")) {
    return parseReply(await text(body));
  }
  const events = body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream());
  // Leaving the loop closes the stream, which some servers would keep open.
  for await (const { data } of events) {
    const reply = parseReply(data);
    if (reply) return reply;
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
