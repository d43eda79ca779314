import { hash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { elicitationInResult, type JsonObject, type Retry, TAKES_LINKS } from "@internal/helpers";
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type Client,
  isInputRequiredResult,
  isSpecType,
  type JSONRPCMessage,
  type Progress,
  ProtocolError,
  specTypeSchemas,
  type Tool,
} from "@modelcontextprotocol/client";
import { sortedJson } from "../../core/json.ts";
import { SourceFailure } from "../failure.ts";
import type { SourceCall } from "../source.ts";
import { needsInput } from "./classify.ts";
import { CALL } from "./transports/http-client.ts";
import { BARE_DATA, LISTED_PAGE } from "./transports/parse-message.ts";
import type { ServiceTransport } from "./transports/transport.ts";

interface RequestOptions {
  readonly signal: AbortSignal;
  readonly timeout: number;
  readonly onprogress?: ((progress: Progress) => void) | undefined;
}

interface Pending extends Omit<PromiseWithResolvers<JsonObject>, "promise"> {
  readonly onprogress: RequestOptions["onprogress"];
}

// Past those that the SDK used in the handshake. An id is used once in a session.
const FIRST_ID = 10;

/**
 * The requests to a 2025 service, once the SDK has made the handshake. The transport has checked
 * each reply's form, and the SDK would check it three times more. It still gets the service's own
 * requests and notifications.
 */
export class Requests {
  readonly #transport: ServiceTransport;
  readonly #pending = new Map<number, Pending>();
  #nextId = FIRST_ID;
  #isClosed = false;

  constructor(transport: ServiceTransport) {
    const toSdk = transport.onmessage;
    this.#transport = transport;
    transport.onmessage = (message) => {
      if (!this.#receive(message)) toSdk?.(message);
    };
  }

  /** Gives the reply's result. A request that is given up is cancelled at the service. */
  async send(method: string, params: JsonObject, options: RequestOptions): Promise<JsonObject> {
    const { signal, timeout, onprogress } = options;
    if (this.#isClosed) throw new SourceFailure("session_expired", "the connection closed");
    if (signal.aborted) throw noAnswer();
    const id = this.#nextId++;
    const { promise, resolve, reject } = Promise.withResolvers<JsonObject>();
    this.#pending.set(id, { resolve, reject, onprogress });
    const cancel = () => this.#cancel(id);
    const timer = setTimeout(cancel, timeout);
    signal.addEventListener("abort", cancel);
    try {
      const _meta = onprogress && { ...(params._meta as object | undefined), progressToken: id };
      const sent = _meta ? { ...params, _meta } : params;
      this.#transport.send({ method, params: sent, jsonrpc: "2.0", id }).catch(reject);
      return await promise;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", cancel);
      this.#pending.delete(id);
    }
  }

  /** For when the transport has closed. */
  failAll(): void {
    this.#isClosed = true;
    for (const { reject } of this.#pending.values()) {
      reject(new SourceFailure("dropped", "the connection closed"));
    }
  }

  #cancel(requestId: number): void {
    const pending = this.#pending.get(requestId);
    if (!pending) return;
    this.#pending.delete(requestId);
    pending.reject(noAnswer());
    const params = { requestId, reason: "The caller no longer waits for it." };
    this.#transport
      .send({ jsonrpc: "2.0", method: "notifications/cancelled", params })
      .catch(() => {});
  }

  /** Whether the message was about a request of ours. A reply that comes too late is dropped. */
  #receive(message: JSONRPCMessage): boolean {
    if ("method" in message) {
      if (message.method !== "notifications/progress") return false;
      if (!isSpecType.ProgressNotification(message)) return true;
      const { progressToken, ...progress } = message.params;
      this.#pending.get(Number(progressToken))?.onprogress?.(progress);
      return true;
    }
    const id = Number(message.id);
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    if ("result" in message) pending?.resolve(message.result);
    else {
      const { code, message: text, data } = message.error;
      pending?.reject(new ProtocolError(code, text, data));
    }
    return true;
  }
}

function noAnswer(): SourceFailure {
  return new SourceFailure("timeout", "no answer in time");
}

const MAX_ROUNDS = 10;
const BETWEEN_ROUNDS_MS = 250;

/** A call to a 2025 service. */
export async function callOnce(
  requests: Requests,
  { name }: Tool,
  args: JsonObject,
  context: SourceCall,
): Promise<CallToolResult> {
  const params = paramsOf(name, args, context);
  const { resultType: _, ...sent } = await requests.send("tools/call", params, optionsOf(context));
  const checked = specTypeSchemas.CallToolResult["~standard"].validate(sent);
  if (checked.issues) throw new SourceFailure("invalid_reply", "its reply is not a tool's result");
  return passOn(requireFinished(checked.value));
}

/**
 * A call to a 2026 service, which may answer "ask again, with this state". The rounds share one
 * deadline. Once the first is answered the tool has begun, whatever fails later.
 */
export async function callInRounds(
  client: Client,
  { name, inputSchema }: Tool,
  args: JsonObject,
  context: SourceCall,
  failureOf: (error: unknown) => SourceFailure,
): Promise<CallToolResult> {
  const { deadline, signal, traceHeaders, resumption } = context;
  const params = paramsOf(name, args, context);
  const ask = (state: Retry): Promise<unknown> => {
    const options = { ...optionsOf(context), allowInputRequired: true };
    // Without the output schema: a result that breaks it still tells the model what happened.
    const toolDefinition = { name, inputSchema };
    // Not declared in 2025, where a service could then ask in the middle of a call.
    const _meta = { ...traceHeaders, [CLIENT_CAPABILITIES_META_KEY]: TAKES_LINKS };
    return client.callTool({ ...params, _meta, ...state }, { ...options, toolDefinition });
  };

  const digest = () => hash("sha256", sortedJson([name, args]), "base64url");
  const requireNoQuestions = (answer: unknown): unknown => {
    if (!isInputRequiredResult(answer) || Object.keys(answer.inputRequests ?? {}).length === 0)
      return answer;
    throw needsInput(elicitationInResult({ ...answer }), digest());
  };
  const retry = resumption && resumption.call === digest() ? resumption.retry : undefined;

  let answer = await ask(retry ?? {}).then(requireNoQuestions, (error: unknown) =>
    Promise.reject(failureOf(error)),
  );
  try {
    for (let round = 1; isInputRequiredResult(answer); round += 1) {
      // After a link, the service may be waiting for the person to finish.
      if (round > MAX_ROUNDS && !retry)
        throw new SourceFailure("invalid_reply", "its rounds never end");
      if (performance.now() + BETWEEN_ROUNDS_MS >= deadline) {
        throw new SourceFailure("timeout", "no answer in time");
      }
      await sleep(BETWEEN_ROUNDS_MS, undefined, { signal });
      answer = requireNoQuestions(await ask({ requestState: answer.requestState }));
    }
  } catch (error) {
    throw failureOf(error).withEffect("unknown");
  }
  return passOn(answer as CallToolResult);
}

/** A resource as a call's result. Not by `client.readResource`, whose cache all owners would share. */
export async function readResource(
  sender: Requests | Client,
  uri: string,
  context: SourceCall,
): Promise<CallToolResult> {
  const [method, schema] = ["resources/read", specTypeSchemas.ReadResourceResult];
  const params = { uri, _meta: context.traceHeaders, [CALL]: context };
  const sent = await ("send" in sender
    ? sender.send(method, params, optionsOf(context))
    : sender.request({ method, params }, schema, optionsOf(context)));
  const checked = schema["~standard"].validate(sent);
  if (checked.issues) throw new SourceFailure("invalid_reply", "its reply is not a resource");
  return {
    content: checked.value.contents.map((resource) =>
      "text" in resource ? { type: "text", text: resource.text } : { type: "resource", resource },
    ),
  };
}

function paramsOf(name: string, args: JsonObject, context: SourceCall) {
  return { name, arguments: args, _meta: context.traceHeaders, [CALL]: context };
}

function optionsOf({ signal, deadline, onProgress }: SourceCall) {
  return { signal, timeout: Math.ceil(deadline - performance.now()), onprogress: onProgress };
}

/** A task or a question in place of a result would otherwise pass for an empty success. */
function requireFinished(result: CallToolResult): CallToolResult {
  const isUnfinished = ["task", "inputRequests", "requestState"].some((key) => key in result);
  if (!isUnfinished || result.content.length > 0) return result;
  throw new SourceFailure("invalid_reply", "its reply is not a finished result");
}

/** A service's result, less what speaks of the service's own connection to the pool. */
function passOn({ _meta, [BARE_DATA]: bare, ...result }: CallToolResult): CallToolResult {
  if (LISTED_PAGE in result) {
    throw new SourceFailure("invalid_reply", "its reply is a listing, and not a tool's result");
  }
  if (bare !== undefined) result.structuredContent = typeof bare === "function" ? bare() : bare;
  if (!_meta) return result;
  // eve would read a service's sign-in challenge as the pool's, and drop a good token.
  const meta = Object.entries(_meta).filter(
    ([key]) => !/^(?:mcp|io\.modelcontextprotocol|toolpool)\//.test(key),
  );
  return meta.length > 0 ? { ...result, _meta: Object.fromEntries(meta) } : result;
}
