import type { ApprovalContext } from "eve/tools/approval";
import { checkKeys, invalid, isObject, stringList } from "./checks.ts";
import { expandChoices, globMatcher } from "./glob.ts";
import { type RealCall, WRITE_MARKER } from "./real-call.ts";
import { type Who, whoMatcher } from "./who.ts";

const HINTS = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"] as const;
type Hints = Record<(typeof HINTS)[number], boolean>;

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
  if (tools) tests.push(toolTest(tools, isPrivilege, `${subject}: "tool"`));
  if (connection !== undefined) {
    const matches = globMatcher(stringList(connection, `${subject}: "connection"`));
    tests.push((call) => call.connection?.split("__", 1).some(matches) ?? false);
  }
  if (annotations !== undefined) tests.push(hintTest(annotations, `${subject}: "annotations"`));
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

function toolTest(patterns: readonly string[], isPrivilege: boolean, subject: string): Test {
  if (patterns.some((pattern) => pattern.includes(WRITE_MARKER))) {
    throw invalid(
      subject,
      `holds "${WRITE_MARKER}", which rules do not see. Write <server>__<tool>, and to match only writes add "annotations: { readOnlyHint: false }".`,
    );
  }
  const globs = patterns.flatMap(expandChoices);
  const matchesWhole = globMatcher(globs.filter((glob) => glob.includes("__")));
  if (!isPrivilege) {
    // A restriction holds under every reading of the name: what looks like a wrapper in an
    // extension may be a service's own `call_tool`.
    const matches = globMatcher(globs.flatMap((glob) => [glob, `*__${glob}`]));
    return ({ tool }, { toolName }) => matches(tool) || matchesWhole(afterPrefix(toolName));
  }
  // A privilege is read narrowly: "list*" must not cover every tool of a service named "listmonk".
  const matchesBare = globMatcher(globs.filter((glob) => !glob.includes("__")));
  return ({ tool }) => matchesWhole(tool) || matchesBare(afterPrefix(tool));
}

function afterPrefix(name: string): string {
  return name.replace(/^.*?__/s, "");
}

function hintTest(wanted: Readonly<Partial<Hints>>, subject: string): Test {
  checkKeys(wanted, HINTS, subject);
  const given = HINTS.filter((hint) => hint in wanted);
  if (given.length === 0 || given.some((hint) => typeof wanted[hint] !== "boolean")) {
    throw invalid(subject, "needs at least one hint, each true or false.");
  }
  return (_call, ctx) => given.every((hint) => hintsOf(ctx)[hint] === wanted[hint]);
}

function hintsOf({ toolAnnotations: declared = {} }: ApprovalContext): Hints {
  const readOnlyHint = declared.readOnlyHint === true;
  return {
    readOnlyHint,
    destructiveHint: !readOnlyHint && declared.destructiveHint !== false,
    idempotentHint: readOnlyHint || declared.idempotentHint === true,
    openWorldHint: declared.openWorldHint !== false,
  };
}

function inputTest(input: InputSchema | InputPredicate, subject: string): Test {
  // Schemas first: some libraries' schemas are functions, whose error values are truthy.
  if ((isObject(input) || typeof input === "function") && "~standard" in input) {
    return async (call) => !(await input["~standard"].validate(call.input)).issues;
  }
  if (typeof input === "function") return (call, ctx) => input(call.input, ctx);
  throw invalid(subject, "must be a zod schema or a function.");
}
