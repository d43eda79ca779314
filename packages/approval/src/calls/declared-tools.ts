import type { RealCall } from "./real-call.ts";

/** A program's `tools`, without repeats. Anything but a list of names declares nothing. */
export function declaredTools({ listed: { input } }: RealCall): string[] | undefined {
  const { tools } = input;
  const isList = Array.isArray(tools) && tools.every((name) => typeof name === "string");
  return isList ? [...new Set(tools)] : undefined;
}
