import { conversationCopies, type PoolAndCaller } from "../conversation-copies.ts";
import type { ListedTool, Listing } from "../mcp/list-tools.ts";

/** Each name that the pool pins, with the tool that the model is shown for it. */
type Shown = Record<string, ListedTool | null>;

const keep = conversationCopies<Shown>("toolpool.pinned.v1");

/**
 * A listing's tools, with the pinned ones that this conversation began with. One stays while its service
 * is away, and one whose service comes up later is reached through `call_tool`.
 */
export function steadyTools(
  request: PoolAndCaller,
  { tools, pinned }: Listing,
): readonly ListedTool[] {
  const pins = Object.entries(pinned);
  const named = (name: unknown) => tools.find((tool) => tool.name === name) ?? null;
  const steady = keep(request, (shown = {}) => {
    if (pins.length === 0 || !named("call_tool")) return undefined;
    const toolFor = (pin: string, listedAs: unknown) => {
      const before = Object.hasOwn(shown, pin) ? shown[pin] : undefined;
      return before === null || listedAs === null ? (before ?? null) : named(listedAs);
    };
    return Object.fromEntries(pins.map(([pin, listedAs]) => [pin, toolFor(pin, listedAs)]));
  });
  if (!steady) return tools;
  const own = tools.filter(({ name }) => !Object.values(pinned).includes(name));
  return [...own, ...toolsIn(steady)];
}

/** The pinned tools that are in the model's list, and so need no suggestion. */
export function pinnedNames(request: PoolAndCaller): string[] {
  return toolsIn(keep(request, (shown) => shown) ?? {}).map(({ name }) => name);
}

function toolsIn(shown: Shown): ListedTool[] {
  return Object.values(shown).filter((tool) => tool !== null);
}
