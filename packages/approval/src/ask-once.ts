import { type ApprovalContext, type ApprovalPolicy, once } from "eve/tools/approval";
import type { RealCall } from "./real-call.ts";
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

/** eve's `once()`, with an answer of its own for each rule, real tool, caller and pool. */
export function askOnce(ctx: Context, call: RealCall, rule: number): ReturnType<ApprovalPolicy> {
  const memory = ctx[EVE_MEMORY];
  // The next program may call other tools.
  if (!memory || call.isOpaque) return "user-approval";

  const caller = ctx.session.auth.current;
  // Under plain names, a read that turns into a write keeps its name.
  const tool = [call.published, ctx.toolAnnotations?.readOnlyHint === true];
  const scope = [rule, ...tool, caller && identityOf(caller), ctx[INSTANCE] ?? null];
  const narrow = (key: string) => JSON.stringify(["toolpool.v1", ...scope, key]);
  const narrowed: Memory = {
    ask: (request) => memory.ask({ ...request, key: narrow(request.key) }),
    read: (key) => memory.read(narrow(key)),
  };
  // Nothing else of the context, so that `once()` cannot reach the wider memory another way.
  return once()({ [EVE_MEMORY]: narrowed } as Context);
}
