import { globMatcher } from "@internal/helpers";
import { type RestrictionTest, restrictionTest } from "../core/tool-names.ts";
import { originalNamesOf } from "../services/tool-set.ts";
import { safeName, WRITE_MARKER } from "./names.ts";
import type { PoolConfig } from "./pool-config.ts";
import type { PoolTool } from "./section.ts";

type Matcher = (tool: PoolTool) => boolean;

/** A pool's `allow` and `block`. Tools are named first, so a pattern cannot change a name. */
export class ToolFilter {
  readonly #allow: readonly Matcher[] | undefined;
  readonly #block: readonly Matcher[];
  readonly #byPattern: ReadonlyMap<string, Matcher>;
  /** Each search asks again about every tool. */
  readonly #blocked = new WeakMap<PoolTool, boolean>();

  constructor({ allow, block = [] }: PoolConfig["tools"]) {
    this.#allow = allow?.map(toolMatcher);
    this.#block = block.map(blockMatcher);
    this.#byPattern = new Map([
      ...block.map((glob) => [glob, blockMatcher(glob)] as const),
      ...(allow ?? []).map((glob) => [glob, toolMatcher(glob)] as const),
    ]);
  }

  permits(tool: PoolTool): boolean {
    // Which of a service's tools the patterns allow is not known until after the sign-in.
    if (isSignIn(tool)) return true;
    // An `allow` chooses among the services' tools. It does not keep people from their own accounts.
    if (tool.source.answer) return !this.#blocks(tool);
    return (this.#allow?.some((matches) => matches(tool)) ?? true) && !this.#blocks(tool);
  }

  /** The patterns that match none of these tools. */
  idlePatterns(sections: readonly (readonly PoolTool[])[]): string[] {
    return [...this.#byPattern]
      .filter(([, matches]) => !sections.some((tools) => tools.some(matches)))
      .map(([glob]) => glob);
  }

  #blocks(tool: PoolTool): boolean {
    if (this.#block.length === 0) return false;
    const isBlocked = this.#blocked.get(tool) ?? this.#block.some((matches) => matches(tool));
    this.#blocked.set(tool, isBlocked);
    return isBlocked;
  }
}

export function isSignIn({ service, source }: PoolTool): boolean {
  return service.signInTools.tools.get(source.definition.name) === source;
}

/** What takes a tool away matches it by every name. What grants one is read as it is written. */
function blockMatcher(glob: string): Matcher {
  const matchesAsWritten = toolMatcher(glob);
  const tests = new Map<string, RestrictionTest>();
  return (tool) => {
    const server = tool.service.name;
    const test = tests.get(server) ?? restrictionTest(glob, server);
    tests.set(server, test);
    return (
      matchesAsWritten(tool) || test(originalNamesOf(tool.source), tool.source.access === "write")
    );
  };
}

/** Patterns are on `<server>__<tool>`, but a name copied from a listing must not miss its tool. */
function toolMatcher(glob: string): Matcher {
  const matches = globMatcher([glob]);
  // Otherwise `crm__w*` would match every write, through the marker.
  const spellsMarker = glob.includes(WRITE_MARKER);
  return ({ service: { name: server }, source, definition: { name: published } }) => {
    const tool = source.definition.name;
    if (published === glob || matches(`${server}__${tool}`)) return true;
    const safe = safeName(`${server}__${tool}`);
    if (safe !== `${server}__${tool}` && matches(safe)) return true;
    if (!spellsMarker || source.access === "read") return false;
    return matches(published) || matches(server + WRITE_MARKER + tool);
  };
}
