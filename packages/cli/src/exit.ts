const GRACE_MS = 1000;

/**
 * Ends the process once it is idle. `process.exit` can hang for good if V8 is compiling on another
 * thread, as it is just after start-up, so that is only for when a config module holds it open.
 */
export function exitWith(code: number): void {
  process.exitCode = code;
  setTimeout(() => process.exit(), GRACE_MS).unref();
}
