import {
  type JsonObject,
  KnownSecrets,
  parseExactJson,
  redactJson,
  secretsInSettings,
} from "@internal/helpers";
import {
  callHeaders,
  DiscoveryError,
  exchange,
  legacyRequest,
  MODERN_VERSION,
  modernRequest,
  readReply,
} from "@internal/mcp";
import {
  Client,
  type FetchLike,
  type ListToolsResult,
  ProtocolError,
  type RequestOptions,
  SdkError,
  SdkErrorCode,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import { refused, unreachable } from "./explain.ts";
import { Problem } from "./problem.ts";
import { bearer, type McpEndpoint } from "./target.ts";

const MAX_REPLY_BYTES = 64 * 1024 ** 2;
const CLIENT_NAME = "toolpool-cli";
const META_TOOLS = ["search_tools", "call_tool", "call_write_tool"];

const names = z.array(z.string()).catch([]);
const hits = z.object({
  tools: z.array(
    z.object({
      name: z.string(),
      description: z.string(),
      signature: z.string().optional(),
      readOnly: z.boolean(),
    }),
  ),
  unavailable: names,
});
const overCap = z.object({
  data: z.object({ code: z.literal("too_many_tools"), count: z.number(), limit: z.number() }),
});

export type Tools = z.output<typeof hits>;

export interface ToolCall {
  readonly name: string;
  readonly arguments: JsonObject;
  readonly inputSchema?: JsonObject | undefined;
  readonly meta?: JsonObject;
}

/** One agent's conversation with an endpoint. Whatever goes wrong is thrown as a `Problem`. */
export class Session implements AsyncDisposable {
  readonly #target: McpEndpoint;
  readonly #client: Client;
  readonly #transport: StreamableHTTPClientTransport;
  /** An endpoint may send back the token, or a key from its URL. */
  readonly #secrets: KnownSecrets;
  /** What HTTP had to say of the last message. The SDK's errors quote the reply instead. */
  #httpProblem: Problem | undefined;
  /** Far from the ids that the SDK gives. */
  #lastCallId = 1e6;

  private constructor(target: McpEndpoint) {
    this.#target = target;
    this.#secrets = new KnownSecrets()
      .add(target.token ? [target.token] : [])
      .add(secretsInSettings([["mcp_url", target.url.href]]));
    this.#client = new Client(
      { name: CLIENT_NAME, version: manifest.version },
      { versionNegotiation: { mode: "auto" }, listMaxPages: 10_000 },
    );
    this.#transport = new StreamableHTTPClientTransport(target.url, {
      requestInit: { headers: bearer(target.token) },
      redirectPolicy: "same-origin",
      fetch: this.#fetch,
    });
  }

  static async open(target: McpEndpoint): Promise<Session> {
    const session = new Session(target);
    try {
      await session.#client.connect(session.#transport, { timeout: target.timeoutMs });
      return session;
    } catch (error) {
      await session.#transport.close();
      throw session.#explain(
        error,
        "protocol",
        "The endpoint did not complete an MCP handshake",
        "Give the URL of an endpoint that speaks MCP over Streamable HTTP. eve cannot use the old SSE transport, but a pool can.",
      );
    }
  }

  get protocolVersion(): string {
    return this.#secrets.redact(this.#client.getNegotiatedProtocolVersion() ?? "");
  }

  get guidance(): string {
    return this.#client.getInstructions()?.trim() ?? "";
  }

  get isPool(): boolean {
    return this.#client.getServerVersion()?.name === "toolpool";
  }

  hasMetaSurface(listed: readonly { name: string }[]): boolean {
    return this.isPool && META_TOOLS.every((own) => listed.some(({ name }) => name === own));
  }

  async listing(): Promise<ListToolsResult> {
    return this.#client
      .listTools(undefined, { timeout: this.#target.timeoutMs })
      .then((listing) => redactJson(listing, this.#secrets))
      .catch((error: unknown) => {
        const cap = overCap.safeParse(error).data?.data;
        if (!cap) {
          const fix = "Correct the server's tools/list. One tool that is not valid MCP spoils it.";
          throw this.#explain(error, "tools", "The tools could not be listed", fix);
        }
        throw new Problem(
          "tools",
          `The pool has ${cap.count} tools, and its native surface lists at most ${cap.limit}.`,
          'Set "surface": "meta", narrow the pool with "tools", or raise "maxNativeTools".',
        );
      });
  }

  /** The tools that an agent is given. `searches` is set if others stand behind them. */
  async list(): Promise<Tools & { searches: boolean; unlistedPins: string[] }> {
    const { tools, _meta } = await this.listing();
    const listed = {
      tools: tools.map(({ name, description = "", annotations }) => ({
        name,
        description,
        readOnly: annotations?.readOnlyHint === true,
      })),
      unavailable: names.parse(_meta?.["toolpool/unavailable"]),
    };
    const pins = Object.entries(Object(_meta?.["toolpool/pinned"]));
    const unlistedPins = pins.filter(([, listedAs]) => listedAs === false).map(([pin]) => pin);
    return { ...listed, searches: this.hasMetaSurface(tools), unlistedPins };
  }

  /** What a pool's `search_tools` gives the model. */
  async search(query: string, limit: number): Promise<Tools> {
    const call = { name: "search_tools", arguments: { query, limit } };
    const { tools, unavailable, starting } = await this.ask(
      "search_tools failed",
      async (client, options) =>
        hits
          .extend({ starting: names })
          .parse((await client.callTool(call, options)).structuredContent),
    );
    return { tools, unavailable: [...unavailable, ...starting] };
  }

  /** A tool's result. It goes past the SDK, which rounds long numbers and refuses results that eve takes. */
  async call({ name, arguments: args, inputSchema, meta }: ToolCall): Promise<JsonObject> {
    const id = ++this.#lastCallId;
    const message = { id, method: "tools/call", params: { name, arguments: args, _meta: meta } };
    const version = this.#client.getNegotiatedProtocolVersion() ?? "";
    const { sessionId } = this.#transport;
    const request =
      version === MODERN_VERSION
        ? modernRequest(message, CLIENT_NAME, callHeaders(name, inputSchema, args))
        : legacyRequest(message, {
            "mcp-protocol-version": version,
            ...(sessionId && { "mcp-session-id": sessionId }),
          });
    const { url, token, timeoutMs, conversation = CLIENT_NAME } = this.#target;
    // As an owner of its own, it changes nothing in the sessions that the agent is using.
    const keys = { "toolpool-owner": CLIENT_NAME, "toolpool-conversation": conversation };
    const headers = { ...bearer(token), ...(this.isPool && keys) };
    const endpoint = { url, timeoutMs, maxReplyBytes: MAX_REPLY_BYTES, headers };
    const read = (response: Response) => readReply(response, id, MAX_REPLY_BYTES, parseExactJson);
    return this.ask(`The call to ${this.#secrets.redact(name)} did not complete`, async () => {
      const { reply } = await exchange(
        { ...endpoint, fetch: this.#fetch as typeof fetch },
        { ...request, read },
      );
      if (reply && "result" in reply) return reply.result;
      throw reply
        ? new ProtocolError(reply.error.code, String(reply.error.message))
        : new Error("No reply.");
    });
  }

  /** What `work` gives, with the token taken out. `failure` starts the message if it fails. */
  async ask<Answer>(
    failure: string,
    work: (client: Client, options: RequestOptions) => Promise<Answer>,
  ): Promise<Answer> {
    try {
      return redactJson(
        await work(this.#client, { timeout: this.#target.timeoutMs }),
        this.#secrets,
      );
    } catch (error) {
      throw this.#explain(error, "tools", failure, "See the server's log.");
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    // A courtesy, which some endpoints refuse.
    await this.#transport.terminateSession().catch(() => {});
    await this.#client.close();
  }

  readonly #fetch: FetchLike = async (url, init) => {
    const { fetch, timeoutMs } = this.#target;
    const signals = [AbortSignal.timeout(timeoutMs), ...(init?.signal ? [init.signal] : [])];
    const request = new Request(url, { ...init, signal: AbortSignal.any(signals) });
    if (request.method !== "POST") return fetch(request);
    this.#httpProblem = undefined;
    const whole = await fetch(request).catch((error: unknown) => {
      this.#httpProblem = unreachable(error, this.#target.url);
      throw error;
    });
    const response = new Response(whole.body?.pipeThrough(this.#sizeLimit()), whole);
    if (!response.ok) this.#httpProblem = await refused(response.clone(), this.#target);
    return response;
  };

  #sizeLimit(): TransformStream<Uint8Array, Uint8Array> {
    let bytes = 0;
    return new TransformStream({
      transform: (chunk, stream) => {
        bytes += chunk.length;
        if (bytes <= MAX_REPLY_BYTES) return stream.enqueue(chunk);
        const fix = "Check the URL, or have the server list its tools in pages.";
        this.#httpProblem = new Problem("protocol", "A reply is over 64 MiB.", fix);
        throw this.#httpProblem;
      },
    });
  }

  #explain(error: unknown, step: "protocol" | "tools", what: string, fix: string): Problem {
    if (this.#httpProblem) return this.#httpProblem;
    const isLate =
      (error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout) ||
      (DiscoveryError.is(error) && error.code === "timeout");
    if (isLate) {
      return new Problem(step, `${what} in time.`, "See the server's log, or raise --timeout.");
    }
    const reason =
      error instanceof ProtocolError
        ? `: error ${error.code}, ${this.#secrets.redact(error.message).replace(/\s+/g, " ").slice(0, 300)}`
        : "";
    return new Problem(step, `${what}${reason}.`, fix);
  }
}
