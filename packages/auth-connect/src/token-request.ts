import { hash } from "node:crypto";
import type { ConnectTokenParams } from "@vercel/connect";
import { AuthError } from "./errors.ts";
import { narrowed } from "./narrow.ts";
import type { Connector, Narrow, ToolCall } from "./options.ts";

/** What eve or the pool server says when it asks for a token. Only the pool names the call. */
export interface TokenRequest {
  readonly principal?: unknown;
  readonly connection?: unknown;
  readonly access?: ToolCall["access"];
  readonly call?: Omit<ToolCall, "access">;
}

/** An authored tool's call. It is a read unless it says otherwise. */
export type AuthoredCall = Omit<ToolCall, "access"> & Partial<Pick<ToolCall, "access">>;

/** The arguments of eve's `ctx.getToken` and `ctx.requireAuth`. */
export type CallAuth<Provider> = [provider: Provider, options: { readonly authKey: string }];

/** A request to Connect, less whose token it is. */
export type Params = Omit<ConnectTokenParams, "subject">;

/** The configured `limit`, narrowed for the request's call if the adapter has `narrow`. */
export function paramsWithin(
  limit: Params,
  narrow: Narrow | undefined,
  { access, call }: TokenRequest = {},
): Params {
  if (!narrow) return limit;
  if (call) return { ...limit, ...narrowed(limit, narrow, { ...call, access: access ?? "read" }) };
  // The pool server's handshakes and listings.
  if (access === "read") return limit;
  throw new AuthError(
    "call_unknown",
    '"narrow" needs the call, and an eve connection does not tell it. Put the service behind a pool server or, in an authored tool, use ctx.getToken(...auth.forCall(call)).',
  );
}

/** eve keeps one token for each tool and connector, unless a key tells them apart. */
export function withAuthKey<Provider>(
  provider: Provider,
  connector: Connector,
  params: Params,
): CallAuth<Provider> {
  return [provider, { authKey: `connect-${hash("sha256", JSON.stringify([connector, params]))}` }];
}
