/** An author's error may quote a credential, so only its kind and place are logged. */
export function logFailure(subject: string, error: unknown): void {
  const frames = error instanceof Error ? (error.stack?.match(/^ {4}at .*$/gm) ?? []) : [];
  const kind = error instanceof Error ? error.name : typeof error;
  console.error([`[toolpool] ${subject} threw (${kind}).`, ...frames.slice(0, 3)].join("\n"));
}
