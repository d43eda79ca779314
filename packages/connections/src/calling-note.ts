import { callingNoteFor } from "@internal/helpers";
import { PoolConfigError } from "./errors.ts";

/** Goes before the guidance, and tells the model how eve spells the tools that it names. */
export function callingNote(connection: unknown): string {
  return callingNoteFor(connection, (message) => new PoolConfigError("invalid_option", message));
}
