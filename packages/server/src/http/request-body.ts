import { Readable } from "node:stream";
import { isObject } from "@internal/helpers";
import { readRequestBody } from "@modelcontextprotocol/server";
import { isLarge, ownTurn } from "../core/event-loop.ts";
import { parseExact, type Scan, scanJson, withoutNulls } from "../core/json.ts";
import type { Limits } from "../core/limits.ts";
import { refusal } from "../core/refusal.ts";
import { readText } from "../sources/network/read-body.ts";

interface ReadOptions {
  readonly emptyBody?: string;
  /** Told what memory the message will take, before it is parsed. It may refuse the request. */
  readonly admit?: (bytes: number) => Response | undefined;
}

/** A request's JSON within the limits, or the response that refuses it. */
export async function readMessage(
  request: Request,
  { maxRequestBytes, maxJsonDepth }: Limits,
  { emptyBody, admit }: ReadOptions,
): Promise<{ message: unknown } | Response> {
  const body = await readBody(request, maxRequestBytes);
  if (body.tooLarge || body.text.length > maxRequestBytes) {
    return refusal(
      "request_too_large",
      `The request is over ${maxRequestBytes} bytes. Send less, or raise limits.maxRequestBytes.`,
    );
  }
  const { text } = body;
  if (isLarge(text.length)) await ownTurn();
  const scan = scanJson(text, maxJsonDepth);
  if (scan.wasCut) {
    return refusal(
      "too_deeply_nested",
      `The JSON nests over ${maxJsonDepth} levels. Flatten it, or raise limits.maxJsonDepth.`,
    );
  }
  const refused = admit?.(scan.parsedBytes);
  if (refused) return refused;
  let message: unknown;
  try {
    message = parse(scan, emptyBody);
  } catch {
    return refusal("invalid_json", "The body is not JSON. Send one JSON-RPC message.");
  }
  for (const one of Array.isArray(message) ? message : [message]) dropNullParams(one);
  return { message };
}

async function readBody(request: Request, maxBytes: number): ReturnType<typeof readRequestBody> {
  const length = Number(request.headers.get("content-length") ?? Number.NaN);
  // With a length, the HTTP server has bounded the body, and a small one is much faster read whole.
  if (!(length <= maxBytes)) return readRequestBody(request, maxBytes);
  if (!isLarge(length) || !request.body) return { tooLarge: false, text: await request.text() };
  const text = await readText(Readable.fromWeb(request.body), Number.POSITIVE_INFINITY);
  return { tooLarge: false, text };
}

function parse(scan: Scan, emptyBody = ""): unknown {
  const message: unknown = JSON.parse(scan.text || emptyBody);
  if (scan.inexact.length > 0) restoreDigits(message, parseExact(scan));
  return message;
}

/** Clients in Go, Java and C# write `null` for what they leave out. */
function dropNullParams(message: unknown): void {
  if (!isObject(message)) return;
  if (message.params === null) delete message.params;
  else if (isObject(message.params)) message.params = withoutNulls(message.params);
}

/** Only in a call's arguments, which pass through: the SDK needs plain numbers everywhere else. */
function restoreDigits(message: unknown, exact: unknown): void {
  const paramsOf = (value: unknown) =>
    [value].flat().map((one) => (isObject(one) && isObject(one.params) ? one.params : {}));
  const exactParams = paramsOf(exact);
  for (const [index, params] of paramsOf(message).entries()) {
    if (isObject(params.arguments)) params.arguments = exactParams[index]?.arguments;
  }
}
