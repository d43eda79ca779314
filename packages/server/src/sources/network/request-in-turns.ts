import { Dispatcher, getGlobalDispatcher, request, util } from "undici";
import { isHeavy } from "../../core/heavy-work.ts";

// undici stops reading once this much is unread. That leaves room for a decompressor that lags.
const UNREAD_BODY_BYTES = 32 * 1024 ** 2;
// Node would read 2 MiB from each busy socket before it turned to a small call.
const BYTES_IN_A_TURN = 512 * 1024;
const READERS_IN_A_TURN = 2;

// There is one event loop, however many servers the process has.
const waiting: (() => void)[] = [];
let readInThisTurn = 0;

/**
 * undici's `request`, where all large replies share what is read in one turn of the event loop.
 * Never pause the body: see `mayPauseBefore`.
 */
export function requestInTurns(
  url: URL,
  options: NonNullable<Parameters<typeof request<null>>[1]>,
): Promise<Dispatcher.ResponseData> {
  const dispatcher = new PacedDispatcher(options.dispatcher ?? getGlobalDispatcher());
  return request(url, { ...options, dispatcher, highWaterMark: UNREAD_BODY_BYTES });
}

class PacedDispatcher extends Dispatcher {
  readonly #inner: Dispatcher;

  constructor(inner: Dispatcher) {
    super();
    this.#inner = inner;
  }

  override dispatch(options: Dispatcher.DispatchOptions, handler: Handler): boolean {
    return this.#inner.dispatch(options, paced(handler));
  }
}

/** undici's older interface, which is the one that any dispatcher of the host's understands. */
type Handler = Required<
  Pick<Dispatcher.DispatchHandler, "onConnect" | "onHeaders" | "onData" | "onComplete" | "onError">
>;

function paced(handler: Handler): Handler {
  let rawHeaders: Buffer[] = [];
  let pausableBytes: number | undefined;
  let bytes = 0;
  let isWaiting = false;
  let resume: () => void;
  return {
    onConnect: (abort) => handler.onConnect(abort),
    onComplete: (trailers) => handler.onComplete(trailers),
    onError: (error) => handler.onError(error),
    onHeaders(status, headers, resumeSocket, statusText) {
      rawHeaders = headers;
      resume = resumeSocket;
      return handler.onHeaders(status, headers, () => isWaiting || resume(), statusText);
    },
    onData(chunk) {
      bytes += chunk.length;
      if (!handler.onData(chunk)) return false;
      if (!isHeavy(bytes) || fitsThisTurn(chunk.length)) return true;
      pausableBytes ??= mayPauseBefore(util.parseHeaders(rawHeaders));
      if (bytes >= pausableBytes) return true;
      isWaiting = true;
      waiting.push(() => {
        isWaiting = false;
        resume();
      });
      return false;
    },
  };
}

/**
 * Up to which byte a body can be paused safely. If the service closes the connection meanwhile,
 * undici loses a reply that was paused on its last byte. Unless the connection was to be kept
 * alive, an assertion also ends the process, in the undici that Node 24 has built in.
 */
function mayPauseBefore(headers: Record<string, string | string[]>): number {
  const says = (name: string) => String(headers[name] ?? "").toLowerCase();
  if (says("connection") !== "keep-alive" || says("proxy-connection")) return 0;
  const coding = says("transfer-encoding");
  if (coding) return coding === "chunked" ? Number.POSITIVE_INFINITY : 0;
  return Number(says("content-length")) || 0;
}

function fitsThisTurn(bytes: number): boolean {
  if (readInThisTurn === 0) setImmediate(beginTurn);
  readInThisTurn += bytes;
  return readInThisTurn < BYTES_IN_A_TURN;
}

function beginTurn(): void {
  readInThisTurn = 0;
  // Each reads a chunk or two at once, and more when its socket is next polled.
  for (const goOn of waiting.splice(0, READERS_IN_A_TURN)) goOn();
  if (waiting.length > 0) fitsThisTurn(1);
}
