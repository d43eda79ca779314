import { closest } from "../core/closest.ts";
import { clip } from "../core/text.ts";
import { ToolError } from "../core/tool-error.ts";
import type { Catalog } from "./catalog.ts";

const MAX_SUGGESTIONS = 3;
const LONGEST_NAME_BYTES = 200;

/** Says that a name is wrong, and which names the model may have meant. */
export function unknownTool(wanted: string, catalog: Catalog, unavailable: string[]): ToolError {
  if (catalog.withheld.some(({ definition }) => definition.name === wanted)) {
    return new ToolError(
      "tool_withheld",
      `${wanted} is new or has changed, and cannot be used until the pool's operator has reviewed it. Nothing ran. Tell the user.`,
    );
  }
  const name = clip(wanted, LONGEST_NAME_BYTES);
  // The usual slips are a missing service and a missing write marker; then come typos.
  const bare = name.split("__").at(-1);
  const sameTool = catalog.tools
    .filter(({ source }) => source.definition.name === bare)
    .map(({ definition }) => definition.name);
  const similar = closest(name, catalog.byName.keys(), Math.ceil(name.length / 2));
  const suggestions = [...new Set([...sameTool, ...similar])].slice(0, MAX_SUGGESTIONS);

  const sentences = [
    `There is no tool ${JSON.stringify(name)}.`,
    suggestions.length > 0
      ? `The closest names are: ${suggestions.join(", ")}.`
      : "Search for the tool again, and use its name exactly.",
  ];
  if (unavailable.length > 0) {
    sentences.push(`It may belong to a service that is unavailable: ${unavailable.join(", ")}.`);
  }
  return new ToolError("unknown_tool", sentences.join(" "));
}
