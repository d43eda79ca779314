import { globMatcher } from "@internal/helpers";
import { safeName, WRITE_MARKER } from "./names.ts";
import type { PoolConfig } from "./pool-config.ts";
import type { PoolTool } from "./section.ts";

type Matcher = (tool: PoolTool) => boolean;

/** A pool's `allow` and `block`. Tools are named first, so a pattern cannot change a name. */
export class ToolFilter {
  readonly #allow: readonly Matcher[] | undefined;
  readonly #block: readonly Matcher[];
  readonly #byPattern: ReadonlyMap<string, Matcher>;

  constructor({ allow, block = [] }: PoolConfig["tools"]) {
    this.#allow = allow?.map(toolMatcher);
    this.#block = block.map(toolMatcher);
    this.#byPattern = new Map(
      [...(allow ?? []), ...block].map((glob) => [glob, toolMatcher(glob)]),
    );
  }

  permits(tool: PoolTool): boolean {
    // Which of a service's tools the patterns allow is not known until after the sign-in.
    if (isSignIn(tool)) return true;
    const matches = (matcher: Matcher) => matcher(tool);
    return (this.#allow?.some(matches) ?? true) && !this.#block.some(matches);
  }

  /** The patterns that match none of these tools. */
  idlePatterns(sections: readonly (readonly PoolTool[])[]): string[] {
    return [...this.#byPattern]
      .filter(([, matches]) => !sections.some((tools) => tools.some(matches)))
      .map(([glob]) => glob);
  }
}

export function isSignIn({ service, source }: PoolTool): boolean {
  return service.signInTools.tools.get(source.definition.name) === source;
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
