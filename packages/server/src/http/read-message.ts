import { readRequestBody } from "@modelcontextprotocol/server";
import type { Limits } from "../config/schema.ts";
import { nestsDeeperThan } from "../util/json.ts";
import { refusal } from "./refusal.ts";

/** A request's JSON within the limits, or the response that refuses it. */
export async function readMessage(
  request: Request,
  { maxRequestBytes, maxJsonDepth }: Limits,
): Promise<{ message: unknown } | Response> {
  const body = await readRequestBody(request, maxRequestBytes);
  if (body.tooLarge) {
    return refusal(
      "request_too_large",
      `The request is over ${maxRequestBytes} bytes. Send less, or raise limits.maxRequestBytes.`,
    );
  }
  let message: unknown;
  try {
    message = JSON.parse(body.text);
  } catch {
    return refusal("invalid_json", "The body is not JSON. Send one JSON-RPC message.");
  }
  if (nestsDeeperThan(message, maxJsonDepth)) {
    return refusal(
      "too_deeply_nested",
      `The JSON nests over ${maxJsonDepth} levels. Flatten it, or raise limits.maxJsonDepth.`,
    );
  }
  return { message };
}
