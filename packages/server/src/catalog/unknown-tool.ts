import { closest } from "@internal/helpers/closest";
import { ToolError } from "../core/outcome.ts";
import { clip } from "../core/text.ts";
import type { ServiceView } from "../services/service.ts";
import type { Catalog } from "./catalog.ts";
import type { PoolTool } from "./section.ts";

const MAX_SUGGESTIONS = 3;
const LONGEST_NAME_BYTES = 200;

/** The refusal of a tool that exists but is not offered. The audit line names it. */
export class HiddenTool extends ToolError {
  readonly tool: PoolTool;

  constructor({ code, message }: ToolError, tool: PoolTool) {
    super(code, message);
    this.tool = tool;
  }
}

/** Says that a name is wrong, and which names the model may have meant. */
export function unknownTool(
  wanted: string,
  { catalog, serviceViews }: { catalog: Catalog; serviceViews: readonly ServiceView[] },
): ToolError {
  const name = clip(wanted, LONGEST_NAME_BYTES);
  // The usual slips are a missing service and a missing write marker; then come typos.
  const bare = name.split("__").at(-1);
  const sameTool = catalog.tools
    .filter(({ source }) => source.definition.name === bare)
    .map(({ definition }) => definition.name);
  const names = catalog.tools.map(({ definition }) => definition.name);
  const similar = closest(name, names, Math.ceil(name.length / 2));
  const suggestions = [...new Set([...sameTool, ...similar])].slice(0, MAX_SUGGESTIONS);

  const sentences = [
    `There is no tool ${JSON.stringify(name)}.`,
    suggestions.length > 0
      ? `The closest names are: ${suggestions.join(", ")}.`
      : "Search for the tool again, and use its name exactly.",
  ];
  const absent = serviceViews
    .filter(({ state }) => state === "unavailable")
    .map(({ service, starting }) => (starting ? `${service.name} (still starting)` : service.name));
  if (absent.length > 0) {
    sentences.push(`It may belong to a service that is unavailable: ${absent.join(", ")}.`);
  }
  return new ToolError("unknown_tool", sentences.join(" "));
}

export function stillStarting(service: string): ToolError {
  return new ToolError(
    "service_unavailable",
    `The service "${service}" is still starting, so nothing ran. Try again shortly.`,
  );
}

export function withheldTool(tool: PoolTool): ToolError {
  const message = `${tool.definition.name} is new or has changed, and cannot be used until the pool's operator has reviewed it. Nothing ran. Tell the user.`;
  return new HiddenTool(new ToolError("tool_withheld", message), tool);
}

/** For a service whose one grant is the pool's. The person who is asking cannot mend that. */
export function operatorMustSignIn(service: string): ToolError {
  return new ToolError(
    "sign_in_required",
    `The pool is not signed in to the service "${service}", so nothing ran. Tell the user that the pool's operator must run: toolpool login ${service}`,
  );
}
