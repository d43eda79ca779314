import { type Elicitation, elicitationInError, URL_ELICITATION_REQUIRED } from "@internal/helpers";
import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from "@modelcontextprotocol/client";
import { networkFailure, type ReplyHeaders, SourceFailure, statusFailure } from "../failure.ts";
import { parseMessage } from "./transports/parse-message.ts";

/** The JSON-RPC and MCP codes that turn a request down before its tool runs. */
const REFUSAL_CODES = [-32700, -32600, -32601, -32602, -32020, -32021, -32022];
// The SDKs also give -32602 when a tool has run and its result is not valid.
const BLAMES_THE_RESULT = /tools\/call result|output (?:schema|validation)|structured content/i;

/** Sorts whatever was thrown. Of its text only a JSON-RPC error's is kept: the rest may quote URLs. */
export function classify(error: unknown, hasSession = false): SourceFailure {
  if (error instanceof SourceFailure) return error;
  if (error instanceof ProtocolError) return classifyReply(error);
  if (error instanceof SdkHttpError) return classifyStatus(error, hasSession);
  if (error instanceof SdkError) return classifySdkError(error);
  return networkFailure(error) ?? new SourceFailure("invalid_reply", "its reply is not valid MCP");
}

/** `call` is the digest of a call that the service can go on with. */
export function needsInput({ text, links, retry }: Elicitation, call = ""): SourceFailure {
  const reason =
    text || (links.length > 0 ? "it gives no reason" : "an answer that a pool cannot give");
  const asks = links.length > 0 ? { links, resumption: retry && { call, retry } } : undefined;
  // Error -32042 turns a call down, and a call that waits for a link is taken up where it stopped.
  return new SourceFailure("needs_input", reason, {
    asks,
    ...((asks || !retry) && { effect: "none" }),
  });
}

function classifyReply({ code, message, data }: ProtocolError): SourceFailure {
  // A transport's own answer, in place of a reply that it could not hand on.
  if (data instanceof SourceFailure) return data;
  if (code === URL_ELICITATION_REQUIRED) return needsInput(elicitationInError({ message, data }));
  const isRefusal = REFUSAL_CODES.includes(code) && !BLAMES_THE_RESULT.test(message);
  return new SourceFailure(isRefusal ? "rejected" : "error_reply", `error ${code}: ${message}`);
}

function classifyStatus({ status, data }: SdkHttpError, hasSession: boolean): SourceFailure {
  // Any other status may be about the call itself, so `blameSessionIfLost` finds out.
  if (hasSession && status === 404) return new SourceFailure("session_expired", "HTTP 404");
  const text = typeof data.text === "string" ? data.text : "";
  if (hasSession && status === 500 && /session|not initialized/i.test(text)) {
    return new SourceFailure("dropped", "HTTP 500, about its session");
  }
  const failure = statusFailure(status, (data.headers ?? {}) as ReplyHeaders);
  // What a service says of a bad credential may quote a part of it.
  const reply = status === 401 ? undefined : parseMessage(text, 0);
  if (!reply || !("error" in reply)) return failure;
  if (reply.error.code === URL_ELICITATION_REQUIRED)
    return needsInput(elicitationInError(reply.error));
  return new SourceFailure(failure.kind, `${failure.message}: ${reply.error.message}`, failure);
}

function classifySdkError({ code }: SdkError): SourceFailure {
  if (code === SdkErrorCode.RequestTimeout)
    return new SourceFailure("timeout", "no answer in time");
  if (code === SdkErrorCode.ConnectionClosed) {
    return new SourceFailure("dropped", "the connection closed");
  }
  return new SourceFailure("invalid_reply", `its reply is not usable: ${code}`);
}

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
