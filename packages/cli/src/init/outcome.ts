import { CommandError } from "../command-error.ts";

/** What `init` did, which is also its JSON. */
export interface Outcome {
  readonly written: string[];
  readonly kept: string[];
  readonly services: string[];
  /** The variables that the config reads, and that have no value yet. */
  readonly unset: string[];
  /** Where those variables go. */
  readonly envFile: string;
  readonly notes: string[];
  readonly token?: string | undefined;
  /** The commands to type next. */
  readonly next: string[];
}

export const SERVER_URL = "http://127.0.0.1:8787";

export function describe(outcome: Outcome): string[] {
  const { written, kept, services, unset, envFile, notes, token, next } = outcome;
  return [
    ...written.map((path) => `Wrote ${path}`),
    ...kept.map((path) => `Kept ${path}, which already exists`),
    ...(services.length > 0 ? [`Imported ${services.join(", ")}`] : []),
    ...notes,
    ...(unset.length > 0 ? ["", `Give these a value in ${envFile}:`] : []),
    ...unset.map((name) => `  ${name}`),
    ...(token
      ? [
          "",
          "Give the agent these, in an eve app's .env.local. The token is shown only now:",
          `  TOOLPOOL_URL=${SERVER_URL}`,
          `  TOOLPOOL_TOKEN=${token}`,
        ]
      : []),
    "",
    "Next:",
    ...next.map((command) => `  ${command}`),
  ];
}

export function inTheWay(file: string): CommandError {
  return new CommandError(
    `${file} already exists, so nothing was written. Move it away, or work in another folder.`,
  );
}
