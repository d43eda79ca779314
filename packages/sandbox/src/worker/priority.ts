import { constants, setPriority } from "node:os";

// Far more than a program takes that only combines calls.
const PATIENCE_MICROSECONDS = 200_000;

/** Makes this thread give way to the host's own work once a program has computed for long. */
export class Priority {
  /** It cannot be raised again, so such a thread serves no further program. */
  isLowered = false;
  readonly #atStart = process.threadCpuUsage();

  check(): void {
    // Elsewhere a priority is the whole process's.
    if (this.isLowered || process.platform !== "linux") return;
    if (process.threadCpuUsage(this.#atStart).user < PATIENCE_MICROSECONDS) return;
    this.isLowered = true;
    try {
      setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
    } catch {
      // It is lower still, or this host allows no change.
    }
  }
}
