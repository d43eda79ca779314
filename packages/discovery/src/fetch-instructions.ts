import { untilAborted, withoutQuery } from "@internal/helpers";
import { DiscoveryError } from "./errors.ts";
import { type Answer, exchange } from "./exchange.ts";
import { declinesHandshake, failureOf } from "./failure.ts";
import { type FetchInstructionsOptions, type ResolvedOptions, resolveOptions } from "./options.ts";

const DISCOVER_VERSION = "2026-07-28";
const HANDSHAKE_VERSION = "2025-11-25";
const CLIENT_VERSION = "1";
const POST_HEADERS = {
  accept: "application/json, text/event-stream",
  "content-type": "application/json",
};
// Anything shorter could be an ordinary word of the text.
const SHORTEST_REDACTED_TOKEN = 16;

/**
 * Reads an MCP endpoint's instructions, by `server/discover` and then by `initialize`.
 * Resolves to `undefined` when it has none, and rejects with a `DiscoveryError` when it could not
 * be asked or refused the credential.
 */
export async function fetchInstructions(
  input: FetchInstructionsOptions,
): Promise<string | undefined> {
  const options = resolveOptions(input);
  const discovered =
    options.protocolVersionDiscovery === false ? undefined : await discover(options);
  const instructions = discovered && instructionsIn(discovered, options);
  if (instructions !== undefined) return instructions;

  const initialized = await initialize(options);
  if (resultOf(initialized)) return instructionsIn(initialized, options);
  // An endpoint of the 2026 era alone has no handshake, and has just said that it has no guidance.
  if (resultOf(discovered) && declinesHandshake(initialized)) return undefined;
  throw failureOf(discovered, initialized, withoutQuery(options.url));
}

function discover(options: ResolvedOptions): Promise<Answer> {
  const method = "server/discover";
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": DISCOVER_VERSION,
    "io.modelcontextprotocol/clientCapabilities": {},
    "io.modelcontextprotocol/clientInfo": { name: options.clientName, version: CLIENT_VERSION },
  };
  return exchange(options, {
    method: "POST",
    headers: { ...POST_HEADERS, "mcp-protocol-version": DISCOVER_VERSION, "mcp-method": method },
    message: { id: 1, method, params: { _meta } },
  });
}

async function initialize(options: ResolvedOptions): Promise<Answer> {
  const params = {
    protocolVersion: HANDSHAKE_VERSION,
    capabilities: {},
    clientInfo: { name: options.clientName, version: CLIENT_VERSION },
  };
  let sessionId: string | undefined;
  let answer: Answer | undefined;
  try {
    answer = await exchange(options, {
      method: "POST",
      headers: POST_HEADERS,
      message: { id: 2, method: "initialize", params },
      onSession: (id) => {
        sessionId = id;
      },
    });
    return answer;
  } finally {
    if (sessionId) await untilAborted(closeSession(options, sessionId, answer), options.signal);
  }
}

/** Best effort, and it outlives a cancellation: the session is open either way. */
async function closeSession(
  options: ResolvedOptions,
  sessionId: string,
  answer: Answer | undefined,
): Promise<void> {
  const agreed = resultOf(answer)?.protocolVersion;
  const headers = {
    "mcp-session-id": sessionId,
    "mcp-protocol-version": typeof agreed === "string" ? agreed : HANDSHAKE_VERSION,
  };
  await exchange({ ...options, signal: undefined }, { method: "DELETE", headers }).catch(() => {});
}

function resultOf(answer: Answer | undefined): Record<string, unknown> | undefined {
  return answer?.reply && "result" in answer.reply ? answer.reply.result : undefined;
}

function instructionsIn(answer: Answer, options: ResolvedOptions): string | undefined {
  const text = resultOf(answer)?.instructions;
  if (typeof text !== "string" || text.trim() === "") return undefined;
  const bytes = Buffer.byteLength(text);
  if (bytes > options.maxInstructionsBytes) {
    throw new DiscoveryError(
      "instructions_too_large",
      `The instructions of ${withoutQuery(options.url)} are ${bytes} bytes, over the limit of ${options.maxInstructionsBytes}. Shorten them, or raise "maxInstructionsBytes".`,
    );
  }
  const token = answer.sentToken ?? "";
  return token.length < SHORTEST_REDACTED_TOKEN ? text : text.replaceAll(token, "[redacted]");
}
