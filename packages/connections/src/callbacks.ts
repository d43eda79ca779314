import type { ConnectionCallbackContext, DynamicContext, HeadersDefinition } from "eve/connections";
import { turns } from "eve/events";

/** The headers that eve would give a connection. */
export async function resolveHeaders(
  headers: HeadersDefinition,
  ctx: ConnectionCallbackContext,
): Promise<Readonly<Record<string, string>>> {
  if (typeof headers === "function") return headers(ctx);
  const entries = Object.entries(headers).map(async ([name, value]) => [
    name,
    await (typeof value === "function" ? value(ctx) : value),
  ]);
  return Object.fromEntries(await Promise.all(entries));
}

/** eve's connection callbacks read the turn from the session, and its dynamic functions do not. */
export function callbackContext(ctx: DynamicContext): ConnectionCallbackContext {
  const turn = {
    id: ctx.turn?.id ?? "",
    get sequence() {
      return Math.max(0, turns(ctx.view).length - 1);
    },
  };
  const { conversation, getSandbox } = ctx;
  return { session: { ...ctx.session, turn }, conversation, getSandbox };
}
