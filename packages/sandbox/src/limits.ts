export interface SandboxOptions {
  /** One program's time, waiting for tools included. Default 30 seconds. */
  readonly timeoutMs?: number;
  /** One program's memory, the engine's own few MiB included. Default 64 MiB, and at least 16. */
  readonly memoryBytes?: number;
  /** One program's tool calls. Default 256. */
  readonly maxToolCalls?: number;
  /** Programs at once. One more is refused. Default 8. */
  readonly maxConcurrent?: number;
  /** Told why an engine stopped or could not start. A program's outcome names only the kind. */
  readonly onEngineError?: (error: Error) => void;
}

export type Limits = Required<Omit<SandboxOptions, "onEngineError">>;

export const MiB = 1024 ** 2;
/** What the engine's WebAssembly module needs to start. */
export const MIN_MEMORY_BYTES = 16 * MiB;

export function resolveLimits(options: SandboxOptions): Limits {
  const read = (name: keyof Limits, fallback: number, min = 1, max = 2 ** 31 - 1) => {
    const value = options[name] ?? fallback;
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new RangeError(`"${name}" must be a whole number from ${min} to ${max}.`);
  };
  return {
    timeoutMs: read("timeoutMs", 30_000),
    memoryBytes: read("memoryBytes", 64 * MiB, MIN_MEMORY_BYTES),
    maxToolCalls: read("maxToolCalls", 256),
    maxConcurrent: read("maxConcurrent", 8),
  };
}
