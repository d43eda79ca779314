/** What a script can tell from the exit code. 0 is success. */
export const EXIT = {
  input: 1,
  endpoint: 2,
  credential: 3,
  incomplete: 4,
  lockDiffers: 5,
} as const;

/** A failure that the user can fix. It is printed without a stack. */
export class CommandError extends Error {
  readonly exitCode: number = EXIT.input;
}

export function codeOf(error: unknown): string | undefined {
  const hasCode = error instanceof Error && "code" in error;
  return hasCode && typeof error.code === "string" ? error.code : undefined;
}
