import { CodedError, isMarked } from "@internal/helpers";

export interface ConfigIssue {
  /** The key at fault, such as `pools.assistant.servers[1]`. Empty for the config as a whole. */
  readonly path: string;
  /** What is wrong and how to fix it. It never quotes a value that could be a secret. */
  readonly message: string;
}

/**
 * Everything that is wrong with a config, a line for each key.
 *
 * @example if (ConfigError.is(error)) console.error(error.issues.map(({ path }) => path));
 */
export class ConfigError extends CodedError<"ConfigError", "invalid_config"> {
  readonly issues: readonly ConfigIssue[];

  constructor(issues: readonly ConfigIssue[]) {
    const lines = issues.map(({ path, message }) => `  ${path ? `${path}: ` : ""}${message}`);
    super("ConfigError", "invalid_config", ["The config is not valid:", ...lines].join("\n"));
    this.issues = issues;
  }

  static is(value: unknown): value is ConfigError {
    return isMarked(value, "ConfigError");
  }
}
