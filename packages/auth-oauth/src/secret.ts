import { kindOf } from "@internal/helpers";
import { OAuthError } from "./errors.ts";

/** Called at each use, so that `eve build` needs no secret and rotation needs no restart. */
export type SecretSource = () => string | undefined | Promise<string | undefined>;

export async function readSecret(source: SecretSource, option: string): Promise<string> {
  const value = await Promise.try(source).catch((error: unknown) => {
    throw new OAuthError("invalid_secret", `"${option}" threw (${kindOf(error)}). Fix its source.`);
  });
  const secret = typeof value === "string" ? value.trim() : "";
  if (secret !== "") return secret;
  throw new OAuthError("invalid_secret", `"${option}" gave no text. Set the value that it reads.`);
}
