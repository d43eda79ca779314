import { cleanToken, isSendableToken } from "@internal/helpers";
import { AuthError } from "./errors.ts";
import { readTokenFile } from "./token-file.ts";

/** The name of an environment variable, or a file that holds nothing but the token. */
export type EnvTokenSource = string | { readonly file: string };

export interface EnvToken {
  readonly principalType: "app";
  readonly getToken: () => Promise<{ readonly token: string; readonly expiresAt: number }>;
  /** Does nothing: no token is kept. */
  readonly evict: () => void;
}

/**
 * The app's token, read again for each request so that a rotated one is used at once.
 *
 * @example
 * poolTools({ pool: "assistant", auth: envToken("POOL_TOKEN") });
 * envToken({ file: "/var/run/secrets/pool/token" });
 */
export function envToken(source: EnvTokenSource = "TOOLPOOL_TOKEN"): EnvToken {
  const read = readerOf(source);
  return {
    principalType: "app",
    // eve reuses a token until it expires, and asks again for one that already has.
    getToken: async () => ({ token: await read(), expiresAt: Date.now() }),
    evict() {},
  };
}

function readerOf(source: EnvTokenSource): () => Promise<string> {
  if (typeof source === "string" && /^[^\s=]+$/.test(source)) {
    // `envToken(process.env.TOKEN)` passes the secret itself, so only a usual name is printed.
    const label = /^(?:[A-Z_][A-Z\d_]{0,79}|[a-zA-Z_.-]{1,24})$/.test(source)
      ? `The environment variable ${source}`
      : "The environment variable named in envToken() (pass its name, not its value)";
    return async () => clean(process.env[source] ?? "", label);
  }
  const file = typeof source === "object" ? source?.file : undefined;
  if (typeof file === "string" && file !== "") {
    return async () => clean(await readTokenFile(file), `The token file ${file}`);
  }
  throw new AuthError(
    "invalid_option",
    'Pass envToken() the name of a variable, such as "CRM_TOKEN", or { file: "/path/to/token" }.',
  );
}

function clean(text: string, label: string): string {
  const token = cleanToken(text);
  if (token === "") {
    throw new AuthError("token_missing", `${label} is empty or not set. Put the token in it.`);
  }
  if (!isSendableToken(token)) {
    throw new AuthError(
      "invalid_token",
      `${label} has a line break, a space or a non-ASCII character inside the token. Copy it again as one line.`,
    );
  }
  return token;
}
