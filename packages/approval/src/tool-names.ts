import { expandChoices, globMatcher } from "@internal/helpers";
import { invalid } from "./checks.ts";
import { type RealCall, WRITE_MARKER } from "./real-call.ts";

/** Whether a rule's `tool` names a call. `isPrivilege` is for a rule that spares a question. */
export function toolMatcher(
  patterns: readonly string[],
  isPrivilege: boolean,
  subject: string,
): (call: RealCall, ctx: { readonly toolName: string }) => boolean {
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
