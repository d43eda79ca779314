import { globMatcher } from "@internal/helpers";
import { type ApprovalRule, approvalRules } from "@toolpool/approval";
import type { ToolFilterDefinition } from "eve/connections";
import type { ApprovalContext, ApprovalStatus } from "eve/tools/approval";
import { PoolConfigError } from "../errors.ts";

const META_TOOLS = ["search_tools", "describe_tool", "call_tool", "call_write_tool", "read_result"];
const PROGRAMS = ["execute_code", "execute_read_code"];
const CARRIES_CALLS = /__(?:call_(?:write_|destructive_)?tool|execute_(?:read_)?code)$/;
const REASON = 'tool_blocked: This app\'s "tools" filter leaves that tool out, so it did not run.';

/** eve's `tools` filter, which also holds for the tools that a wrapper or a program reaches. */
export interface ToolFilter {
  /** Whether the model is shown a tool that the endpoint lists. */
  readonly shows: (name: string, isPool: boolean) => boolean;
  /** Denies a call that reaches a tool which is left out. Any other status means nothing. */
  readonly judge: (ctx: ApprovalContext, isPool: boolean) => Promise<ApprovalStatus> | undefined;
}

export function resolveFilter(filter: ToolFilterDefinition | undefined): ToolFilter {
  if (filter === undefined) return { shows: () => true, judge: () => undefined };
  const [[kind, given] = [], ...others] = Object.entries(filter ?? {});
  const isList = Array.isArray(given) && given.every((name) => typeof name === "string" && name);
  if ((kind !== "allow" && kind !== "block") || !isList || others.length > 0) {
    throw new PoolConfigError(
      "invalid_option",
      '"tools" must be { allow: [...] } or { block: [...] }, with a list of names.',
    );
  }
  const names: string[] = given.map(withoutMarker);
  const isNamed = globMatcher(given);
  const isShown = (name: string) => isNamed(name) || names.includes(withoutMarker(name));
  if (names.length === 0) return { shows: () => kind === "block", judge: () => undefined };

  const isQualified = names.some((name) => /__|\./.test(name));
  const rules: ApprovalRule[] =
    kind === "block"
      ? given.map((name) => ({ ...conditionsFor(name), action: "deny", reason: REASON }))
      : [
          ...given.map((name) => ({ ...conditionsFor(name), action: "allow" as const })),
          { action: "deny", reason: REASON },
        ];
  const policy = approvalRules(rules);
  if (kind === "block") {
    // Unless it is a gateway, another endpoint's `execute_code` is a sandbox that reaches no tool.
    const isSandbox = ({ toolName }: ApprovalContext) => !isQualified && toolName.endsWith("_code");
    return {
      shows: (name) => !isShown(name),
      judge: (ctx, isPool) => (isPool || !isSandbox(ctx) ? policy(ctx) : undefined),
    };
  }
  const own = names.filter((name) => META_TOOLS.includes(name) || PROGRAMS.includes(name));
  return {
    // A list of services' tools alone would leave a meta pool no way to call them.
    shows: (name, isPool) =>
      isShown(name) || (isPool && own.length === 0 && META_TOOLS.includes(name)),
    judge(ctx, isPool) {
      const namesServiceTool = isQualified || (isPool && own.length < names.length);
      return namesServiceTool && CARRIES_CALLS.test(ctx.toolName) ? policy(ctx) : undefined;
    },
  };
}

/**
 * What `shows` lets through, as a list for eve's own connection, which compares whole names. The
 * policy holds the tools that carry calls to the filter.
 */
export function connectionFilter(filter: ToolFilterDefinition): ToolFilterDefinition {
  const { shows } = resolveFilter(filter);
  if (!("allow" in filter)) return filter;
  // eve reads the list before the endpoint can be asked what it is, so the names have to tell.
  const isPool = filter.allow.every((name) => name.includes("__"));
  const marked = filter.allow.map((name) => withoutMarker(name).replace("__", "__write__"));
  const candidates = new Set([...filter.allow, ...marked, ...META_TOOLS]);
  return { allow: [...candidates].filter((name) => shows(name, isPool)) };
}

/** Rules do not see the write marker, and `crm__write__*` must not cover the reads of `crm`. */
function conditionsFor(name: string): Pick<ApprovalRule, "tool" | "annotations"> {
  const tool = withoutMarker(name);
  return tool === name ? { tool } : { tool, annotations: { readOnlyHint: false } };
}

function withoutMarker(name: string): string {
  return name.replaceAll("__write__", "__");
}
