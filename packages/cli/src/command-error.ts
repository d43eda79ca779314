/** A failure that the user can fix. It is printed without a stack. */
export class CommandError extends Error {}

export function codeOf(error: unknown): string | undefined {
  const hasCode = error instanceof Error && "code" in error;
  return hasCode && typeof error.code === "string" ? error.code : undefined;
}
