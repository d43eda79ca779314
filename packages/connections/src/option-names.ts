import { PoolConfigError } from "./errors.ts";

/** `eve build` checks no types, so a misspelt `gateWrites` would silently let writes through. */
export function refuseUnknownOptions(options: object, known: object): void {
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(known, name));
  if (unknown === undefined) return;
  throw new PoolConfigError(
    "invalid_option",
    `"${unknown}" is not an option. The options are: ${Object.keys(known).join(", ")}.`,
  );
}

export function checkFlag(value: unknown, name: string): boolean {
  if (value === undefined || typeof value === "boolean") return value === true;
  throw new PoolConfigError("invalid_option", `"${name}" must be true or false.`);
}
