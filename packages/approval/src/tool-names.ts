import { expandChoices, globMatcher, literalPrefix } from "@internal/helpers";
import { CONNECTA_WRITE_MARKER, WRITE_MARKER, withoutHash } from "./calls/names.ts";
import type { Target } from "./calls/wrappers.ts";
import { globList, invalid } from "./checks.ts";

// A pool cuts a name at 64 characters and its service at 24, and then drops a last underscore.
const CUT_NAME_LENGTH = 63;
const CUT_SERVICE_LENGTH = 23;

type ToolTest = (target: Target, toolName: string) => boolean;

/** A rule's `tool`, as globs without braces. */
export function toolGlobs(tool: unknown, subject: string): string[] {
  const globs = globList(tool, subject).flatMap(expandChoices);
  if (!globs.some((glob) => glob.includes(WRITE_MARKER))) return globs;
  throw invalid(
    subject,
    `holds "${WRITE_MARKER}", which rules do not see. Write <server>__<tool>, and to match only writes add "annotations: { readOnlyHint: false }".`,
  );
}

/** For `allow` and `once`: "list*" must not cover a service named "listmonk". */
export function narrowMatcher(globs: readonly string[]): ToolTest {
  const matchesWhole = globMatcher(globs.filter((glob) => glob.includes("__")));
  const matchesBare = globMatcher(globs.filter((glob) => !glob.includes("__")));
  const matchesAsSpelled = globMatcher(
    globs.filter((glob) => glob.includes(".") || glob.includes(CONNECTA_WRITE_MARKER)),
  );
  return ({ tool, published }) =>
    matchesWhole(tool) || matchesBare(afterPrefix(tool)) || matchesAsSpelled(published);
}

/** For a rule that denies or asks, which holds under every reading that an endpoint may give a name. */
export function wideMatcher(globs: readonly string[]): ToolTest {
  const lower = globs.map((glob) => glob.toLowerCase());
  const matches = globMatcher(lower.flatMap((glob) => [glob, `*__${glob}`]));
  const matchesAsSpelled = globMatcher(
    lower.filter((glob) => /\.|__write__/.test(glob)).flatMap((glob) => [glob, `*__${glob}`]),
  );
  // What looks like a wrapper in an extension may be a service's own `call_tool`.
  const matchesWhole = globMatcher(globs.filter((glob) => glob.includes("__")));
  const matchesRenamed = renamedMatcher(lower);
  const fold = (name: string) => name.trim().toLowerCase();
  return ({ tool, published }, toolName) =>
    matches(fold(tool)) ||
    // A gateway behind a pool adds a marker of its own.
    matches(fold(tool).replaceAll(WRITE_MARKER, "__")) ||
    matchesAsSpelled(fold(published)) ||
    matchesAsSpelled(fold(published.replace(CONNECTA_WRITE_MARKER, "."))) ||
    matchesWhole(afterPrefix(toolName)) ||
    matchesRenamed(fold(tool), published.length >= CUT_NAME_LENGTH);
}

/** A pool publishes `files.delete` as `files_delete_<hash>`, and may cut a long name short. */
function renamedMatcher(globs: readonly string[]): (name: string, isCut: boolean) => boolean {
  const readings = globs.flatMap((glob) => {
    const parts = glob.split("__");
    return parts.map((_part, at) => ({
      service: stemMatcher(at === 0 ? "*" : parts.slice(0, at).join("_")),
      tool: stemMatcher(parts.slice(at).join("_")),
    }));
  });
  return (name, isCut) => {
    const stem = withoutHash(name);
    if (stem === name) return false;
    const [tool = "", service = ""] = stem.split("__").reverse();
    return readings.some(
      (reading) =>
        reading.service(service, service.length >= CUT_SERVICE_LENGTH) && reading.tool(tool, isCut),
    );
  };
}

function stemMatcher(glob: string): (stem: string, isCut: boolean) => boolean {
  const safe = glob.replace(/[^a-z\d*?-]+/g, "_").replace(/^_|_$/g, "");
  const matches = globMatcher([safe]);
  return (stem, isCut) => matches(stem) || (isCut && literalPrefix(safe).startsWith(stem));
}

function afterPrefix(name: string): string {
  return name.replace(/^.*?__/s, "");
}
