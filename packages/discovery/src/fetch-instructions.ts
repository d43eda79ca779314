import { withoutQuery } from "@internal/helpers";
import {
  type Answer,
  DiscoveryError,
  discover,
  handshake,
  resultOf,
  withoutToken,
} from "@internal/mcp";
import { declinesHandshake, failureOf } from "./failure.ts";
import { type FetchInstructionsOptions, type ResolvedOptions, resolveOptions } from "./options.ts";

/**
 * Reads an MCP endpoint's instructions, by `server/discover` and then by `initialize`.
 * Resolves to `undefined` when it has none, and rejects with a `DiscoveryError` when it could not
 * be asked or refused the credential.
 *
 * It goes on to `initialize` after any answer without instructions, and closes the session that
 * this opens. A network error, a timeout or a reply past a limit ends the attempt. A redirect is
 * followed only within the origin, and the request stays a POST.
 *
 * @example
 * const text = await fetchInstructions({ url: "https://example.com/mcp", getToken: () => token });
 */
export async function fetchInstructions(
  input: FetchInstructionsOptions,
): Promise<string | undefined> {
  const options = resolveOptions(input);
  const discovered =
    options.protocolVersionDiscovery === false ? undefined : await discover(options, options);
  const instructions = discovered && instructionsIn(discovered, options);
  if (instructions !== undefined) return instructions;

  const initialized = await initialize(options);
  options.signal?.throwIfAborted();
  if (resultOf(initialized)) return instructionsIn(initialized, options);
  // An endpoint of the 2026 era alone has no handshake, and has just said that it has no guidance.
  if (resultOf(discovered) && declinesHandshake(initialized)) return undefined;
  throw failureOf(discovered, initialized, withoutQuery(options.url));
}

async function initialize(options: ResolvedOptions): Promise<Answer> {
  await using session = await handshake(options, { ...options, answerOnly: true });
  return session.answer;
}

function instructionsIn(answer: Answer, options: ResolvedOptions): string | undefined {
  const text = resultOf(answer)?.instructions;
  if (typeof text !== "string" || text.trim() === "") return undefined;
  const bytes = Buffer.byteLength(text);
  if (bytes > options.maxInstructionsBytes) {
    throw new DiscoveryError(
      "instructions_too_large",
      `The instructions of ${withoutQuery(options.url)} are ${bytes} bytes, over the limit of ${options.maxInstructionsBytes}. Shorten them, or raise "maxInstructionsBytes".`,
    );
  }
  return withoutToken(text, answer.sentToken);
}
