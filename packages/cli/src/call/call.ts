import { type JsonObject, WANTS_COMPACT } from "@internal/helpers";
import { CommandError } from "../command-error.ts";
import { Problem } from "../inspect/problem.ts";
import type { Session } from "../inspect/session.ts";
import type { TargetOptions } from "../inspect/target.ts";
import { withSession } from "../inspect/with-session.ts";
import { hasInput, readArguments } from "./arguments.ts";
import { type Resolved, resolve } from "./resolve.ts";
import { type ShowOptions, show } from "./show.ts";

export interface CallOptions extends TargetOptions, ShowOptions {
  readonly write?: boolean;
  readonly select?: string;
}

const UNREAD_INPUT = 'To take the arguments from stdin, put "-" after the tool\'s name.';

/** Calls one tool as a model would, and shows what the model would read. */
export async function call(name: string, words: string[], options: CallOptions): Promise<void> {
  const args = await readArguments(words);
  // Reading it unasked would hang on a pipe that nobody closes, and eat a shell loop's input.
  const ignoresInput = words.length === 0 && hasInput();
  if (ignoresInput) console.error(`The call has no arguments. ${UNREAD_INPUT}`);

  await withSession(options, { keepsResults: true }, async (session) => {
    const resolved = await resolve(session, { name, args, select: options.select });
    if ("refusal" in resolved) {
      return show(
        resolved.refusal,
        { name, hasOutputSchema: false, wasRefused: true },
        true,
        options,
      );
    }
    if (!resolved.isRead && !options.write) {
      throw new CommandError(
        "This tool may change something, so it did not run. To run it, add --write.",
      );
    }
    if (!resolved.isRead && ignoresInput) {
      throw new CommandError("The write did not run. To run it with no arguments, give {}.");
    }
    const result = await send(session, resolved, options);
    const { call: sent, hasOutputSchema } = resolved;
    show(result, { name: sent.name, hasOutputSchema }, session.isPool, options);
  });
}

async function send(
  session: Session,
  { call: sent, isRead, digest }: Resolved,
  options: CallOptions,
): Promise<JsonObject> {
  const reserved = digest && { _callDigest: digest };
  const meta = session.isPool ? metaFor(options) : {};
  try {
    return await session.call({ ...sent, arguments: { ...sent.arguments, ...reserved }, meta });
  } catch (error) {
    if (isRead || !(error instanceof Problem) || error.step === "admission") throw error;
    const fix = `The write may have run, so check before you repeat it. ${error.fix}`;
    throw new Problem(error.step, error.detail, fix);
  }
}

function metaFor({ whole, raw }: CallOptions): JsonObject {
  if (whole) return { "toolpool/whole": true };
  return raw ? {} : { [WANTS_COMPACT]: true };
}
