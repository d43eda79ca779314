import {
  isObject,
  type JsonObject,
  kindOf,
  parseExactJson,
  quoteLongNumbers,
  replaceValues,
  untilAborted,
} from "@internal/helpers";
import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Pool } from "../catalog/pool.ts";
import type { Access, CallOrigin, Person } from "../core/call-context.ts";
import { FileArgument } from "../core/file-argument.ts";
import { type Effect, ToolError } from "../core/outcome.ts";
import { clip } from "../core/text.ts";
import { dataResult, textResult } from "../result/answers.ts";
import { filesOf, jsonForProgram, toResult } from "../result/result.ts";
import { SourceFailure } from "../sources/failure.ts";
import { callService, type ServiceCall } from "./send.ts";

/** A call to a service's tool, as a hook sees it. It is a copy, so changing it changes nothing. */
export interface HookCall extends CallOrigin {
  readonly service: string;
  /** Its name at the service. */
  readonly tool: string;
  /** Its published name. */
  readonly name: string;
  readonly class: Access;
  /** A long number is a string here, and a file is its name, type and size. */
  readonly arguments: JsonObject;
  /** Set where a resource that the tool linked to is read, and the tool is not called. */
  readonly link?: string | undefined;
  readonly pool: string;
  readonly agent: string;
  readonly person: Person | undefined;
  /** For `afterCall`: whether the result is an error. */
  readonly isError?: boolean;
}

type Verdict = void | boolean | { readonly refuse: string };

export interface Hooks {
  /** Return `{ refuse: "why" }` or `false` to refuse the call. */
  readonly beforeCall?: ((call: HookCall) => Verdict | Promise<Verdict>) | undefined;
  /**
   * Gets the result as a program would. Change it in place, or return another. That is what is
   * paged, stored and given to a repeat. A changed result keeps a file only if it still holds the
   * file's id, its long numbers are strings, and its links cannot be opened.
   */
  readonly afterCall?: ((call: HookCall, result: unknown) => unknown) | undefined;
}

const MAX_REFUSAL_BYTES = 2000;

/** Sends a call between its hooks. Nothing may keep or show the result before this has given it. */
export async function withHooks(
  { beforeCall, afterCall }: Hooks,
  pool: Pool,
  call: ServiceCall,
): Promise<CallToolResult> {
  const seen = () => hookCallOf(pool, call);
  if (beforeCall) {
    const refusal = await guarded("beforeCall", pool, call, "none", async () =>
      refusalIn(await beforeCall(seen())),
    );
    if (refusal) throw refusal;
  }
  if (!afterCall) return callService(call);

  const review = (answer: CallToolResult, effect: Effect) =>
    guarded("afterCall", pool, call, effect, () =>
      changed(answer, (value) => afterCall({ ...seen(), isError: !!answer.isError }, value)),
    );
  const answer = await callService(call).catch(async (error: unknown) => {
    // Such a failure quotes the service.
    if (error instanceof ToolError && error.cause instanceof SourceFailure) {
      const { content } = await review(
        { ...textResult(error.message), isError: true },
        error.effect,
      );
      error.message = content[0]?.type === "text" ? content[0].text : "";
    }
    throw error;
  });
  return review(answer, call.context.access === "write" ? "unknown" : "none");
}

function hookCallOf(pool: Pool, { tool, args, context }: ServiceCall): HookCall {
  const described = replaceValues(args, (value) =>
    value instanceof FileArgument
      ? { name: value.name, mimeType: value.mimeType, bytes: value.content.length }
      : value,
  );
  return structuredClone({
    ...context.origin,
    service: tool.service.name,
    tool: tool.source.definition.name,
    name: tool.definition.name,
    class: context.access,
    arguments: quoteLongNumbers(described, "code"),
    link: context.link,
    pool: pool.name,
    agent: context.agent,
    person: context.person,
  });
}

/** Any answer but a clear yes refuses, so that a slip in its form lets nothing through. */
function refusalIn(verdict: unknown): ToolError | undefined {
  if (verdict === undefined || verdict === true) return undefined;
  const given = isObject(verdict) ? verdict.refuse : verdict;
  const why = typeof given === "string" ? clip(given, MAX_REFUSAL_BYTES) : "Tell the user.";
  return new ToolError(
    "call_refused",
    `The pool's own rules refuse this call, so nothing ran. ${why}`,
  );
}

/** A changed answer is made from the new value alone, so that no second copy keeps what was removed. */
async function changed(
  answer: CallToolResult,
  change: (value: unknown) => unknown,
): Promise<CallToolResult> {
  const result = await toResult(answer);
  const given = quoteLongNumbers(parseExactJson(jsonForProgram(result)), "code");
  const before = JSON.stringify(given);
  const returned = await change(given);
  const value = returned === undefined ? given : returned;
  const json = JSON.stringify(value);
  if (json === before) return answer;

  const { content, structuredContent } =
    typeof value === "string" ? textResult(value) : await dataResult(json);
  const files = filesOf(result).filter(({ file }) => json.includes(file.id));
  const hasData = structuredContent !== undefined && answer.structuredContent !== undefined;
  return {
    content: [...content, ...files.map(({ block }) => block)],
    ...(hasData && { structuredContent }),
    ...(answer.isError && { isError: true }),
  };
}

/** What a hook throws may quote the result, so only its kind is logged, and the model gets none of it. */
async function guarded<Value>(
  hook: keyof Hooks,
  pool: Pool,
  { tool }: ServiceCall,
  effect: Effect,
  work: () => Promise<Value>,
): Promise<Value> {
  try {
    return await untilAborted(work(), AbortSignal.timeout(pool.limits.callTimeoutMs));
  } catch (error) {
    const fields = { pool: pool.name, hook, tool: tool.definition.name, error: kindOf(error) };
    pool.logger.warn(fields, "A hook failed");
    const happened =
      hook === "beforeCall"
        ? "so nothing ran."
        : effect === "none"
          ? "so the result is withheld. Nothing was changed."
          : "so the result is withheld. The write was sent, so do not repeat it: check with a read.";
    const message = `The pool's ${hook} hook failed, ${happened} Tell the user that the pool's operator must fix it.`;
    throw new ToolError("hook_failed", message, effect);
  }
}
