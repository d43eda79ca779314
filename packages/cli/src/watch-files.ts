import { statSync } from "node:fs";

export interface FileWatch {
  /** Calls `apply` after a change or a SIGHUP. It does not wait for an earlier call to end. */
  onChange(apply: () => Promise<void>): void;
  close(): void;
}

const POLL_MS = 250;

/**
 * Polls, which unlike `fs.watch` follows an editor's rename, a swapped symlink and a mounted
 * volume. A change counts from this call, and only once the files have stopped changing.
 */
export function watchFiles(files: readonly string[]): FileWatch {
  const look = () => files.map(stampOf).join();
  let applied: string | undefined = look();
  let seen = applied;
  let timer: NodeJS.Timeout | undefined;
  return {
    onChange(apply) {
      process.on("SIGHUP", () => {
        applied = undefined;
      });
      timer = setInterval(() => {
        const before = seen;
        seen = look();
        if (seen !== before || seen === applied) return;
        applied = seen;
        void apply();
      }, POLL_MS).unref();
    },
    close: () => clearInterval(timer),
  };
}

function stampOf(file: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(file);
    return `${ino}:${size}:${ctimeMs}`;
  } catch {
    return "unreadable";
  }
}
