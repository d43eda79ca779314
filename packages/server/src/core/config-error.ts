export interface ConfigIssue {
  /** The key at fault, such as `pools.assistant.servers[1]`. Empty for the config as a whole. */
  readonly path: string;
  /** What is wrong and how to fix it. It never quotes a value that could be a secret. */
  readonly message: string;
}

// A marker rather than `instanceof`: a bundler may load two copies of this package.
const MARKER = Symbol.for("toolpool.ConfigError");

/** Everything that is wrong with a config, a line for each key. */
export class ConfigError extends Error {
  override readonly name = "ConfigError";
  readonly code = "invalid_config";
  readonly issues: readonly ConfigIssue[];

  constructor(issues: readonly ConfigIssue[]) {
    const lines = issues.map(({ path, message }) => `  ${path ? `${path}: ` : ""}${message}`);
    super(["The config is not valid:", ...lines].join("\n"));
    this.issues = issues;
    Object.defineProperty(this, MARKER, { value: true });
  }

  static is(value: unknown): value is ConfigError {
    return typeof value === "object" && value !== null && MARKER in value;
  }
}
