import { constants } from "node:os";

/** Runs `main`, and stops all that it started when it ends, fails or is interrupted. */
export async function run(
  main: (running: AsyncDisposableStack) => Promise<number>,
): Promise<never> {
  const running = new AsyncDisposableStack();
  const interrupted = new Promise<number>((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      process.on(signal, () => resolve(128 + constants.signals[signal]));
    }
  });
  const code = await Promise.race([interrupted, main(running)]).finally(() =>
    running.disposeAsync(),
  );
  process.exit(code);
}
