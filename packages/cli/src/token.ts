import { hash, randomBytes } from "node:crypto";
import { OPERATOR_TOKEN } from "./env-file.ts";
import { type OutputOptions, report } from "./output.ts";

export interface AgentToken {
  readonly token: string;
  readonly tokenSha256: string;
}

/** What a new config admits. */
export interface TokenHashes {
  readonly agent: string;
  readonly operator: string;
}

export function createToken(): AgentToken {
  // The prefix lets a secret scanner, or a person, tell the token from its hash.
  return withHash(`tp_${randomBytes(32).toString("base64url")}`);
}

export function withHash(token: string): AgentToken {
  return { token, tokenSha256: hash("sha256", token) };
}

export function token(options: OutputOptions): void {
  const made = createToken();
  const lines = [
    "Give the agent this token. It is stored nowhere, and is shown only now:",
    `  TOOLPOOL_TOKEN=${made.token}`,
    "",
    'Put its hash in the config, under the agent\'s name in "agents":',
    `  "tokenSha256": ["${made.tokenSha256}"]`,
    "",
    `For an operator, the variable is ${OPERATOR_TOKEN}, and the hash goes in "operators".`,
  ];
  report(made, lines, options);
}
