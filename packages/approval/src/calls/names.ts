/** What Toolpool puts between a service and a tool that writes. */
export const WRITE_MARKER = "__write__";
export const CONNECTA_WRITE_MARKER = "__WRITE__";
const EITHER_MARKER = /__(?:write|WRITE)__/;
// Toolpool ends a name that it had to change in ten hex digits, and Connecta in six.
const HASH = /_(?:[\da-f]{10}|w?[\da-f]{6})$/;

export function isMarkedWrite(name: string): boolean {
  return EITHER_MARKER.test(name);
}

/** `<service>__<tool>` with no marker, as a pool names a read unless its names are plain. */
export function isQualifiedRead(name: string): boolean {
  return name.includes("__") && !isMarkedWrite(name);
}

export function withoutMarker(name: string): string {
  return name.replace(EITHER_MARKER, "__");
}

export function withoutHash(name: string): string {
  return name.replace(HASH, "");
}

/** A tool's name at its own service. */
export function lastPart(name: string): string {
  return name.split("__").at(-1) ?? "";
}
