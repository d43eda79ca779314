import type { JSONRPCMessage } from "@modelcontextprotocol/client";
import { IDENTITY } from "../../../core/identity.ts";
import { isRateLimit, type ReplyHeaders } from "../../failure.ts";

interface Reply {
  readonly statusCode: number;
  readonly headers: ReplyHeaders;
}

/** Sends with the refused request's credential. Without a message, it ends the session. */
type Send = (headers: Record<string, string>, message?: JSONRPCMessage) => Promise<Reply>;

const BLAMES_THE_TOKEN = /invalid_token|insufficient_scope/;

/** Whether a reply could mean either a lost session or a bad credential. */
export function isAmbiguousRefusal({ statusCode, headers }: Reply): boolean {
  if (statusCode !== 401 && statusCode !== 403) return false;
  if (isRateLimit(statusCode, headers)) return false;
  return !BLAMES_THE_TOKEN.test(String(headers["www-authenticate"]));
}

/**
 * Finds out which it was, since a guess would cost either the service or a person's grant. The
 * session is lost if the credential can do nothing in it, and yet can open another.
 */
export async function isSessionLost(headers: Record<string, string>, send: Send): Promise<boolean> {
  const listing = await send(headers, { jsonrpc: "2.0", id: "probe", method: "tools/list" });
  if (listing.statusCode < 300) return false;

  const { "mcp-session-id": _lost, "mcp-protocol-version": protocolVersion, ...rest } = headers;
  const params = { protocolVersion, capabilities: {}, clientInfo: IDENTITY };
  const hello = await send(rest, { jsonrpc: "2.0", id: "probe", method: "initialize", params });
  const opened = hello.headers["mcp-session-id"]?.toString();
  if (hello.statusCode >= 300 || !opened) return false;
  const inFresh = { ...headers, "mcp-session-id": opened };
  // Some services let anyone open a session, and check the credential only afterwards.
  const retry = await send(inFresh, { jsonrpc: "2.0", id: "probe", method: "tools/list" });
  await send(inFresh).catch(() => {});
  return retry.statusCode !== 401 && retry.statusCode !== 403;
}
