import { type ApprovalContext, type ApprovalPolicy, once } from "eve/tools/approval";
import { identityOf } from "./who.ts";

// Where eve hands `once()` its memory of answers. eve has no public way to narrow that memory, and
// keeps one answer for all of `call_write_tool`. If the hand-over changes, every call asks.
const EVE_MEMORY = Symbol.for("eve.approval-evaluation");
// Set by @toolpool/connections to the pool or account that a dynamic connection stands for.
const INSTANCE = Symbol.for("toolpool.approval.instance");

interface Memory {
  ask(request: { readonly key: string }): unknown;
  read(key: string): unknown;
}

type Context = ApprovalContext & { readonly [EVE_MEMORY]?: Memory; readonly [INSTANCE]?: string };

/** What one answer covers. Under plain names, a read that turns into a write keeps its name. */
export type OnceKey = readonly [rule: number, tool: string, isRead: boolean];

/** eve's `once()`, with an answer of its own for each set of rules and tools, caller and pool. */
export function askOnce(ctx: Context, keys: readonly OnceKey[]): ReturnType<ApprovalPolicy> {
  const memory = ctx[EVE_MEMORY];
  if (!memory) return "user-approval";

  const caller = ctx.session.auth.current;
  const covered = new Map(keys.map((key) => [JSON.stringify(key), key]));
  const tools = [...covered].toSorted(([a], [b]) => (a < b ? -1 : 1)).flatMap(([, key]) => key);
  // Sessions keep their answers under this key, so its form must not change.
  const scope = [...tools, caller && identityOf(caller), ctx[INSTANCE] ?? null];
  const narrow = (key: string) => JSON.stringify(["toolpool.v1", ...scope, key]);
  const narrowed: Memory = {
    ask: (request) => memory.ask({ ...request, key: narrow(request.key) }),
    read: (key) => memory.read(narrow(key)),
  };
  // Nothing else of the context, so that `once()` cannot reach the wider memory another way.
  return once()({ [EVE_MEMORY]: narrowed } as Context);
}
