import { isObject, type JsonObject } from "@internal/helpers";
import { withoutMarker } from "./names.ts";
import {
  describedAs,
  kindOfTool,
  readWrapper,
  type Target,
  TOOLPOOL_WRAPPERS,
  type Wrappers,
} from "./wrappers.ts";

/** What a call does, once eve's prefix and the endpoint's wrappers are taken off. */
export interface RealCall {
  /** Absent for a tool that belongs to no connection. */
  readonly connection: string | undefined;
  /** The tool that the endpoint lists, with the input that the model gave it. */
  readonly listed: Target & { readonly input: Readonly<JsonObject> };
  /** What runs: `listed`, or the calls inside a wrapper that could be read. */
  readonly targets: readonly Target[];
  /** What else may run: calls further in, and each meaning of a wrapper that is in doubt. */
  readonly possible: readonly Target[];
  /** Whether `listed` is the endpoint's `execute_code` or `execute_read_code`. */
  readonly isProgram: boolean;
  /** Whether there are more than `MAX_NESTING` wrappers, one inside another. */
  readonly isTooDeep: boolean;
}

export const MAX_NESTING = 8;

/** It throws only what an author's description of a wrapper throws. */
export function realCall(toolName: string, toolInput: unknown, wrappers: Wrappers): RealCall {
  const [connection, name] = splitConnection(toolName, wrappers);
  // A tool of the app's own is a wrapper only if its author describes it as one.
  const isAuthored = connection === undefined && !describedAs(name, wrappers);
  const kind = isAuthored ? "plain" : kindOfTool(name, wrappers);
  const input = isObject(toolInput) ? toolInput : {};
  const listed = {
    published: name,
    tool: withoutMarker(name),
    input,
    isOpaque: kind !== "plain",
    isOrdinary: describedAs(name, wrappers) === false,
  };
  // A service's own wrapper or sandbox is still that service's tool.
  const isEndpoints = !name.includes("__") || Boolean(describedAs(name, wrappers));

  const reading = kind === "wrapper" ? readWrapper(name, input, wrappers) : undefined;
  const isRead = isEndpoints && reading?.isSure === true;
  const layers = [reading?.targets ?? []];
  while (layers.at(-1)?.length && layers.length <= MAX_NESTING) {
    layers.push((layers.at(-1) ?? []).flatMap((target) => callsInside(target, wrappers)));
  }
  return {
    connection,
    listed,
    targets: isRead ? reading.targets : [listed],
    possible: layers.slice(isRead ? 1 : 0).flat(),
    isProgram: isEndpoints && kind === "program",
    isTooDeep: Boolean(layers.at(-1)?.length),
  };
}

function callsInside({ tool, input }: Target, wrappers: Wrappers): readonly Target[] {
  if (!input || kindOfTool(tool, wrappers) !== "wrapper") return [];
  return readWrapper(tool, input, wrappers).targets;
}

export function isToolpoolWrapper({ published, input }: RealCall["listed"]): boolean {
  return TOOLPOOL_WRAPPERS.includes(published) && !("address" in input);
}

/**
 * eve does not say where a connection's name ends. It is one part, or two (`<mount>__<name>`) in an
 * extension. Two are assumed if the write marker, or a wrapper's name, comes one part later than usual.
 */
function splitConnection(
  toolName: string,
  wrappers: Wrappers,
): [connection: string | undefined, listed: string] {
  const parts = toolName.split("__");
  if (parts.length === 1) return [undefined, toolName];
  const [, , third = "", fourth = ""] = parts;
  const isMarker = (part: string) => part === "write" || part === "WRITE";
  const isMounted =
    parts.length === 3
      ? kindOfTool(third, wrappers) !== "plain"
      : parts.length > 4 && !isMarker(third) && isMarker(fourth);
  const length = isMounted ? 2 : 1;
  return [parts.slice(0, length).join("__"), parts.slice(length).join("__")];
}
