export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Recursion stops at `levels`, so no value can overflow the stack here. */
export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => nestsDeeperThan(child, levels - 1));
}

/** JSON that is the same for equal values, whatever the order of their keys. */
export function sortedJson(value: unknown, indent?: number): string {
  const byKey = ([a]: [string, unknown], [b]: [string, unknown]) => (a < b ? -1 : 1);
  const sort = (_key: string, child: unknown) =>
    isObject(child) && !JSON.isRawJSON(child)
      ? Object.fromEntries(Object.entries(child).toSorted(byKey))
      : child;
  return JSON.stringify(value, sort, indent);
}
