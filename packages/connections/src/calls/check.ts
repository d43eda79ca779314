import {
  isObject,
  type JsonObject,
  type PoolAnswer,
  quoteLongNumbers,
  roundedCopy,
} from "@internal/helpers";
import { DiscoveryError, legacyRequest, poolErrorIn, resultOf, textOf } from "@internal/mcp";
import type { Route } from "../mcp/client.ts";
import { send } from "../mcp/send.ts";

const MAX_REPLY_BYTES = 64 * 1024 ** 2;

/** What came of asking a pool about a call. It has neither field if the pool did not answer. */
export interface Check {
  readonly answer?: PoolAnswer & { readonly digest: string };
  readonly refusal?: { readonly code: unknown; readonly text: string };
}

interface CheckedCall {
  /** The listed tool's name. eve does not say where a connection's name ends, so there may be two. */
  readonly names: readonly string[];
  readonly arguments: JsonObject;
  /** The arguments that the app adds once the call is approved. */
  readonly provided: readonly string[];
  /** For the audit line of a write that is refused here. */
  readonly _callOrigin: JsonObject;
}

/** Asks a Toolpool server what a call would run. Nothing runs. */
export async function checkCall(route: Route, { names, ...call }: CheckedCall): Promise<Check> {
  let first: Check | undefined;
  for (const name of names) {
    const check = await checkAs(route, name, call);
    if (check.refusal?.code !== "unknown_tool") return check;
    // If the name is a wrapper's, the pool says more: which tool in it is unknown.
    if (!first || !name.includes("__")) first = check;
  }
  return first ?? {};
}

async function checkAs(route: Route, name: string, call: object): Promise<Check> {
  const { data: answer, refusal } = await askPool(route, "toolpool.check", { name, ...call });
  if (refusal) return { refusal };
  if (!isObject(answer) || typeof answer.digest !== "string") return {};
  const rounded = roundedCopy(answer.arguments);
  const exact = { ...quoteLongNumbers(answer), ...(rounded && { rounded }), listed: name };
  return { answer: exact as Check["answer"] };
}

/** Calls one of a pool's tools for hosts. It gives neither field if the pool did not answer. */
export async function askPool(
  route: Route,
  name: string,
  args: object,
): Promise<{ data?: unknown; refusal?: Check["refusal"] }> {
  const request = legacyRequest({ id: 1, method: "tools/call", params: { name, arguments: args } });
  const reply = await send({ ...route, maxReplyBytes: MAX_REPLY_BYTES }, request).catch((error) => {
    if (DiscoveryError.is(error)) return undefined;
    throw error;
  });
  const result = resultOf(reply) ?? {};
  const { code } = poolErrorIn(result);
  if (code !== undefined) return { refusal: { code, text: textOf(result) } };
  return { data: result.structuredContent };
}
