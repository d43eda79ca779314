import { ServiceFailure } from "../services/failure.ts";

const EVENT_ENDS = ["\n\n", "\n\r\n", "\r\r"];

export function replyTooLarge(maxBytes: number): ServiceFailure {
  return new ServiceFailure("too_large", `its reply is over ${maxBytes} bytes`);
}

/** Bounds a body or, since a stream may last for days, each of its events. */
export function limitBody(
  response: Response,
  maxBytes: number,
  onExcess: (failure: ServiceFailure) => void,
): Response {
  if (!response.body) return response;
  const isStream = /^text\/event-stream/i.test(response.headers.get("content-type") ?? "");
  let total = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      total += chunk.byteLength;
      if (total > maxBytes) {
        const failure = replyTooLarge(maxBytes);
        onExcess(failure);
        throw failure;
      }
      const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
      if (isStream && EVENT_ENDS.some((end) => bytes.includes(end))) total = 0;
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), response);
}
