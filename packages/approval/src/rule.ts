import { expandChoices, globMatcher, isObject } from "@internal/helpers";
import type { ApprovalContext } from "eve/tools/approval";
import { checkKeys, invalid, stringList } from "./checks.ts";
import { type Hints, hintMatcher, hintsOf } from "./hints.ts";
import type { RealCall } from "./real-call.ts";
import { toolMatcher } from "./tool-names.ts";
import { type Who, whoMatcher } from "./who.ts";

/** A zod schema, or any other Standard Schema. */
interface InputSchema {
  readonly "~standard": {
    readonly validate: (
      value: unknown,
    ) => { readonly issues?: unknown } | Promise<{ readonly issues?: unknown }>;
  };
}

type InputPredicate = (
  input: RealCall["input"],
  ctx: ApprovalContext,
) => boolean | Promise<boolean>;

/** Every condition that is given must hold. A rule with none matches every call. */
interface Conditions {
  /** Globs on `<server>__<tool>` or `<tool>`, without the connection and the write marker. */
  readonly tool?: string | readonly string[];
  /** Globs on the connection's name or, in an extension, the mount's. For an agent-wide policy. */
  readonly connection?: string | readonly string[];
  /** A hint that the tool does not declare has MCP's cautious default. */
  readonly annotations?: Readonly<Partial<Hints>>;
  /** The real tool's arguments: a schema that they pass, or a predicate. */
  readonly input?: InputSchema | InputPredicate;
  /** The caller of the current turn. */
  readonly caller?: Who;
}

export type ApprovalRule = Conditions &
  (
    | { readonly action: "allow" | "ask" | "once"; readonly reason?: never }
    | { readonly action: "deny" /** What the model is told. */; readonly reason: string }
  );

type Test = (call: RealCall, ctx: ApprovalContext) => boolean | Promise<boolean>;

const KEYS = ["action", "reason", "tool", "connection", "annotations", "input", "caller"];

/** Checks a rule, and gives the test of whether it decides a call. */
export function ruleMatcher(rule: ApprovalRule, subject: string): Test {
  checkKeys(rule, KEYS, subject);
  checkAction(rule, subject);
  const { tool, connection, annotations, input, caller, action } = rule;
  const tools = tool === undefined ? undefined : stringList(tool, `${subject}: "tool"`);

  const isPrivilege = action === "allow" || action === "once";

  const tests: Test[] = [];
  if (action === "allow") {
    // A program's calls are out of sight, so a broad "allow" would undo every rule before it.
    const named = tools?.flatMap(expandChoices) ?? [];
    tests.push(
      (call, ctx) => !call.isOpaque || hintsOf(ctx).readOnlyHint || named.includes(call.tool),
    );
  }
  if (tools) tests.push(toolMatcher(tools, isPrivilege, `${subject}: "tool"`));
  if (connection !== undefined) {
    const matches = globMatcher(stringList(connection, `${subject}: "connection"`));
    tests.push((call) => call.connection?.split("__", 1).some(matches) ?? false);
  }
  if (annotations !== undefined) {
    const matches = hintMatcher(annotations, `${subject}: "annotations"`);
    tests.push((_call, ctx) => matches(ctx));
  }
  if (caller !== undefined) {
    const matches = whoMatcher(caller, `${subject}: "caller"`);
    // A caller's privilege does not cover a turn that other people's messages have joined.
    tests.push((_call, { session: { auth } }) =>
      isPrivilege && auth.steeredBy?.length ? false : matches(auth.current),
    );
  }
  // Last, so that a predicate sees only the calls that it was written for.
  if (input !== undefined) tests.push(inputTest(input, `${subject}: "input"`));

  return async (call, ctx) => {
    for (const test of tests) if (!(await test(call, ctx))) return false;
    return true;
  };
}

function checkAction({ action, reason }: ApprovalRule, subject: string): void {
  if (!["allow", "ask", "once", "deny"].includes(action)) {
    throw invalid(subject, 'needs an "action": "allow", "ask", "once" or "deny".');
  }
  if (action === "deny" && (typeof reason !== "string" || reason.trim() === "")) {
    throw invalid(subject, 'denies, so it needs a "reason" for the model.');
  }
  if (action !== "deny" && reason !== undefined) {
    throw invalid(subject, 'has a "reason", which only "deny" takes.');
  }
}

function inputTest(input: InputSchema | InputPredicate, subject: string): Test {
  // Schemas first: some libraries' schemas are functions, whose error values are truthy.
  if ((isObject(input) || typeof input === "function") && "~standard" in input) {
    return async (call) => !(await input["~standard"].validate(call.input)).issues;
  }
  if (typeof input === "function") return (call, ctx) => input(call.input, ctx);
  throw invalid(subject, "must be a zod schema or a function.");
}
