import { globMatcher, type JsonObject } from "@internal/helpers";
import type { ApprovalContext } from "eve/tools/approval";
import { CONNECTA_WRITE_MARKER, isMarkedWrite } from "./calls/names.ts";
import { isToolpoolWrapper, type RealCall } from "./calls/real-call.ts";
import { PROGRAMS, type Target, WRITE_WRAPPERS } from "./calls/wrappers.ts";
import { checkKeys, globList, invalid } from "./checks.ts";
import { type Hints, hintMatcher, hintsOf } from "./hints.ts";
import {
  type InputPredicate,
  type InputSchema,
  inputTest,
  mayRunAsMatch,
  mayRunAsMiss,
} from "./input-match.ts";
import { narrowMatcher, toolGlobs, wideMatcher } from "./tool-names.ts";
import { type Who, whoMatcher } from "./who.ts";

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
  /** The caller of the current turn. `deny` and `ask` also hold for anyone who has joined it. */
  readonly caller?: Who;
}

export type ApprovalRule = Conditions &
  (
    | { readonly action: "allow" | "ask" | "once"; readonly reason?: never }
    | { readonly action: "deny" /** What the model is told. */; readonly reason: string }
  );

/** `may_ask` is from a rule that asks but may not match, so that a later rule may still deny. */
export type Action = ApprovalRule["action"] | "may_ask";

/** A rule that has been checked. Each test throws what the author's own conditions throw. */
export interface Rule {
  readonly index: number;
  readonly subject: string;
  readonly reason: string | undefined;
  /** Whether it names no tool and no input. */
  readonly isCatchAll: boolean;
  /** What it says of one tool that a call reaches, if anything. */
  judge(target: Target, call: RealCall, ctx: ApprovalContext): Promise<Action | undefined>;
  /** What it says of the wrapper or the program itself, if it is written for that tool by name. */
  judgeListed(call: RealCall, ctx: ApprovalContext): Promise<Action | undefined>;
  /** What it says of a tool that a program declares. */
  judgeDeclared(target: Target, call: RealCall, ctx: ApprovalContext): Promise<Action | undefined>;
  /** Whether it denies some tool that has these annotations, for this connection and caller. */
  deniesSomeTool(call: RealCall, ctx: ApprovalContext): Promise<boolean>;
}

/** `joined` says that it holds only for someone whose message has joined the caller's turn. */
type Fit = boolean | "joined";
type Test = (call: RealCall, ctx: ApprovalContext) => Fit | Promise<Fit>;

const KEYS = ["action", "reason", "tool", "connection", "annotations", "input", "caller"];

export function compileRule(rule: ApprovalRule, index: number): Rule {
  const subject = `Approval rule ${index + 1}`;
  checkKeys(rule, KEYS, subject);
  checkAction(rule, subject);
  const { action, reason } = rule;
  const isPrivilege = action === "allow" || action === "once";
  const globs = rule.tool === undefined ? ["*"] : toolGlobs(rule.tool, `${subject}: "tool"`);
  const matchesTool = isPrivilege ? narrowMatcher(globs) : wideMatcher(globs);
  const matchesByName = wideMatcher(globs.filter((glob) => /[^*]/.test(glob)));
  const applies = situationTest(rule, isPrivilege, subject);
  const matchesInput =
    rule.input === undefined ? undefined : inputTest(rule.input, `${subject}: "input"`);

  const ifUnsure = action === "allow" ? undefined : action === "deny" ? action : "may_ask";
  const needsOtherHints = Object.keys(rule.annotations ?? {}).some((key) => key !== "readOnlyHint");

  async function judgeMatched(
    target: Target,
    call: RealCall,
    ctx: ApprovalContext,
  ): Promise<Action | undefined> {
    const fit = await applies(call, ctx);
    if (!fit) return undefined;
    // The input comes last, so that a predicate sees only the calls that it was written for.
    const said = await judgeInput(target, call, ctx);
    return said && fit === "joined" ? ifUnsure : said;
  }

  async function judgeInput(
    target: Target,
    call: RealCall,
    ctx: ApprovalContext,
  ): Promise<Action | undefined> {
    if (!matchesInput) return action;
    // Arguments that cannot be seen could be anything, so the rule is in doubt.
    const { input } = target;
    if (!input) return ifUnsure;
    const test = (form: Readonly<JsonObject>) => matchesInput(form, ctx);
    const mayBeRead =
      hintsOf(ctx).readOnlyHint || (target !== call.listed && !isMarkedWrite(target.published));
    if (await test(input)) {
      return action !== "deny" && (await mayRunAsMiss(input, test, mayBeRead)) ? ifUnsure : action;
    }
    return !isPrivilege && (await mayRunAsMatch(input, test, mayBeRead)) ? ifUnsure : undefined;
  }

  async function judge(target: Target, call: RealCall, ctx: ApprovalContext) {
    // Nobody can see what an opaque tool goes on to run. If "*" allowed it, it could run a tool
    // that an earlier rule denies.
    const needsExactName = action === "allow" && target.isOpaque && !hintsOf(ctx).readOnlyHint;
    if (needsExactName && !globs.includes(target.tool)) return undefined;
    return matchesTool(target, ctx.toolName) ? judgeMatched(target, call, ctx) : undefined;
  }

  return {
    index,
    subject,
    reason,
    isCatchAll: !matchesInput && globs.includes("*"),
    judge,
    async judgeDeclared(target, call, ctx) {
      // A program can use the pool's wrappers without declaring them, so a rule on one holds here.
      const wrapper = hintsOf(ctx).readOnlyHint ? "call_tool" : "call_write_tool";
      const namesWrapper = !isPrivilege && globs.includes(wrapper);
      const said = await (namesWrapper ? judgeMatched : judge)(target, call, ctx);
      // The tool's other hints are not known here, nor whether the program uses the wrapper.
      return said === "ask" && (needsOtherHints || namesWrapper) ? "may_ask" : said;
    },
    async judgeListed(call, ctx) {
      const { listed } = call;
      // "call_*" is about a service's tools, and must not catch every call through Toolpool.
      const isNamed = isToolpoolWrapper(listed)
        ? !isPrivilege && globs.includes(listed.tool)
        : globs.includes(listed.tool) || (!isPrivilege && matchesByName(listed, ctx.toolName));
      return isNamed ? judgeMatched(listed, call, ctx) : undefined;
    },
    async deniesSomeTool(call, ctx) {
      const isRead = hintsOf(ctx).readOnlyHint;
      const namesTool = globs.some(
        (glob) => !isForPrograms(glob) && !(isRead && isForWrites(glob)),
      );
      return action === "deny" && namesTool && (await applies(call, ctx)) !== false;
    },
  };
}

function isForPrograms(glob: string): boolean {
  return glob.startsWith("execute_") && glob.endsWith("code") && PROGRAMS.some(globMatcher([glob]));
}

function isForWrites(glob: string): boolean {
  return WRITE_WRAPPERS.includes(glob) || glob.includes(CONNECTA_WRITE_MARKER);
}

/** The conditions other than the tool and its input. */
function situationTest(rule: ApprovalRule, isPrivilege: boolean, subject: string): Test {
  const { connection, annotations, caller } = rule;
  const tests: Test[] = [];
  if (connection !== undefined) {
    const matches = globMatcher(globList(connection, `${subject}: "connection"`));
    tests.push((call) => call.connection?.split("__", 1).some(matches) ?? false);
  }
  if (annotations !== undefined) {
    const matches = hintMatcher(annotations, `${subject}: "annotations"`);
    tests.push((_call, ctx) => matches(ctx));
  }
  const fitsCaller = caller === undefined ? undefined : callerTest(caller, isPrivilege, subject);
  return async (call, ctx) => {
    for (const test of tests) if (!(await test(call, ctx))) return false;
    return fitsCaller?.(call, ctx) ?? true;
  };
}

/** When other people's messages have joined a turn, any of them may have asked for the call. */
function callerTest(caller: Who, isPrivilege: boolean, subject: string): Test {
  const matches = whoMatcher(caller, `${subject}: "caller"`);
  return async (_call, { session: { auth } }) => {
    const others = auth.steeredBy ?? [];
    if (isPrivilege && others.length > 0) return false;
    if (await matches(auth.current)) return true;
    for (const other of others) if (await matches(other)) return "joined";
    return false;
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
