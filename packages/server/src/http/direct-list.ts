import type { RequestId, Tool } from "@modelcontextprotocol/server";
import type { Requester } from "../core/call-context.ts";
import type { Surface } from "../surface/surface.ts";
import { jsonReply } from "./bodies.ts";
import { type DirectRequest, MODERN_VERSION, modernResult } from "./direct-request.ts";

export const CAPABILITIES = { tools: {} };
export const PRIVATE = { cacheScope: "private", ttlMs: 0 } as const;

/** The answer to `server/discover`, which an agent asks at the start of a turn. */
export function directDiscover(id: RequestId, instructions: string): Response {
  const about = { supportedVersions: [MODERN_VERSION], capabilities: CAPABILITIES, instructions };
  const result = { ...modernResult(about), ...PRIVATE };
  return jsonReply([JSON.stringify({ jsonrpc: "2.0", id, result })]);
}

const END = "]}}";
// Each tool is serialised once, however many listings and eras it is in.
const encoded = new WeakMap<Tool, Buffer>();

/** The answer to `tools/list`. `undefined` leaves it to the SDK. */
export async function directList(
  { id, isModern }: DirectRequest,
  surface: Surface,
  requester: Requester,
): Promise<Response | undefined> {
  const listing = await surface.list(requester).catch(() => undefined);
  if (!listing) return undefined;
  const { tools, ...rest } = listing;
  // For 2025 such a schema must be wrapped, and its references moved.
  const needsRewriting = tools.some(({ outputSchema: out }) => out && out.type !== "object");
  if (!isModern && needsRewriting) return undefined;
  const result = { ...(isModern ? { ...modernResult(rest), ...PRIVATE } : rest), tools: [] };
  const start = JSON.stringify({ jsonrpc: "2.0", id, result }).slice(0, -END.length);
  const pieces = tools.map((tool, index) =>
    index > 0 ? afterComma(tool) : afterComma(tool).subarray(1),
  );
  return jsonReply([Buffer.concat([Buffer.from(start), ...pieces, Buffer.from(END)])]);
}

function afterComma(tool: Tool): Buffer {
  const json = encoded.get(tool) ?? Buffer.from(`,${JSON.stringify(tool)}`);
  encoded.set(tool, json);
  return json;
}
