import { checkOptionNames } from "@internal/helpers";
import { PoolConfigError } from "./errors.ts";

export function refuseUnknownOptions(options: object, known: object): void {
  checkOptionNames(options, known, (message) => new PoolConfigError("invalid_option", message));
}

export function checkFlag(value: unknown, name: string): boolean {
  if (value === undefined || typeof value === "boolean") return value === true;
  throw new PoolConfigError("invalid_option", `"${name}" must be true or false.`);
}
