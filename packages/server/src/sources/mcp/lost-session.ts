import { SourceFailure } from "../failure.ts";

const METHOD = /tools\/(?:call|list)/g;
// Python's SDK says only "Invalid request parameters" to a session that it has not initialized.
const SUSPECT = /session|initiali[sz]|Invalid request parameters$|^HTTP 4(?:00|09|10|22)\b/i;
const SAYS_IT_IS_LOST =
  /(?:not|un)[ a-z]{0,10}initiali[sz]ed|(?:before|during)[ a-z]{0,10} initiali|(?:invalid|unknown|no valid|no such|no active|missing|expired) session|session.{0,60}(?:not found|expired|invalid|unknown|terminated)/i;

/**
 * A service that has restarted refuses an old session in words of its own, which a tool's error may
 * share ("database not initialized"). So `list` asks in the same session for something harmless. If
 * that is refused too, the session is given up. Only the same words show that the tool never ran.
 */
export async function blameSessionIfLost(
  failure: SourceFailure,
  list: () => Promise<unknown>,
): Promise<SourceFailure> {
  const mayBeLost = ["rejected", "error_reply", "dropped"].includes(failure.kind);
  if (!mayBeLost || !SUSPECT.test(failure.message)) return failure;
  const second = await list().then(
    () => undefined,
    (error: SourceFailure) => error,
  );
  if (!second || (second.kind !== failure.kind && second.kind !== "session_expired"))
    return failure;
  const isSame = second.message.replace(METHOD, "") === failure.message.replace(METHOD, "");
  // A 5xx can follow a tool's work, and so can an outage that fails a listing in the same words.
  const neverRan = isSame && failure.kind !== "dropped" && SAYS_IT_IS_LOST.test(failure.message);
  return new SourceFailure("session_expired", failure.message, {
    effect: neverRan ? "none" : failure.effect,
  });
}
