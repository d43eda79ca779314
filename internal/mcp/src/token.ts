import { cleanToken, isSendableToken } from "@internal/helpers";
import { DiscoveryError } from "./errors.ts";

/**
 * Makes a pasted token ready to send, without surrounding whitespace, quotes or a `Bearer ` prefix.
 * `source` says in the error where a bad one came from.
 *
 * @example
 * normalizeToken(" Bearer abc\n", "MCP_TOKEN"); // "abc"
 */
export function normalizeToken(value: unknown, source: string): string {
  if (value !== undefined && value !== null && typeof value !== "string") {
    throw new DiscoveryError(
      "invalid_token",
      `${source} must give the token as a string, not a value of type ${typeof value}.`,
    );
  }
  const token = cleanToken(value ?? "");
  if (token === "") {
    throw new DiscoveryError(
      "credential_unavailable",
      `${source} gave no token. Set it to a token that the endpoint admits.`,
    );
  }
  if (!isSendableToken(token)) {
    throw new DiscoveryError(
      "invalid_token",
      `The token from ${source} has a line break, a space or a non-ASCII character inside. Copy it again as one line.`,
    );
  }
  return token;
}

/**
 * An endpoint's text without the token that it was sent, in case it repeats that.
 *
 * @example withoutToken(reply.error.message, answer.sentToken)
 */
export function withoutToken(text: string, token = ""): string {
  // Anything shorter could be an ordinary word of the text.
  return token.length < 16 ? text : text.replaceAll(token, "[redacted]");
}
