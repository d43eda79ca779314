import type { Sandbox } from "@toolpool/sandbox";
import { ConfigError } from "../core/config-error.ts";
import type { Config } from "./config/parse-config.ts";

/** What makes the sandbox, if any pool runs code. It is an optional package, loaded only then. */
export function sandboxLoader({ pools, limits }: Config): (() => Promise<Sandbox>) | undefined {
  const [name] = [...pools].find(([, pool]) => pool.code) ?? [];
  if (name === undefined) return undefined;
  try {
    import.meta.resolve("@toolpool/sandbox");
  } catch {
    const message = "Install @toolpool/sandbox beside @toolpool/server, or remove this key.";
    throw new ConfigError([{ path: `pools.${name}.code`, message }]);
  }
  return () =>
    import("@toolpool/sandbox").then(({ createSandbox }) =>
      createSandbox({
        timeoutMs: limits.programTimeoutMs,
        memoryBytes: limits.programMemoryBytes,
        maxToolCalls: limits.maxProgramCalls,
        maxConcurrent: limits.maxConcurrentPrograms,
      }),
    );
}
