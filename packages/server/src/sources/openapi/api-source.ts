import { followRedirects, type JsonObject, untilAborted } from "@internal/helpers";
import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import type { CallContext } from "../../core/call-context.ts";
import type { Limits } from "../../core/limits.ts";
import { ToolError } from "../../core/outcome.ts";
import type { Credential } from "../credentials/credential.ts";
import { networkFailure, SourceFailure } from "../failure.ts";
import { Cookies } from "../network/cookies.ts";
import { proxyFor } from "../network/proxy.ts";
import { discard, type Reply, redirectOf, send } from "../network/request.ts";
import { RunningCalls } from "../running-calls.ts";
import type { ListContext, Listing, Source, SourceCall } from "../source.ts";
import type { ApiKeeper } from "./api-keeper.ts";
import type { Api } from "./describe/describe-api.ts";
import { nextPageNote, pageWasRead } from "./next-page.ts";
import { readReply } from "./read-reply.ts";
import { type ApiRequest, withToken } from "./request/build-request.ts";

interface ApiParts {
  readonly keeper: ApiKeeper;
  readonly credential: Credential;
  readonly isPersonal: boolean;
  readonly limits: Limits;
}

/** An HTTP API with an OpenAPI document. A call takes the route that the last listing gave it. */
export class ApiSource implements Source {
  readonly keepsSession = false;
  readonly #parts: ApiParts;
  readonly #cookies = new Cookies(() => this.#parts.credential);
  readonly #calls = new RunningCalls();
  #api: Api | undefined;

  constructor(parts: ApiParts) {
    this.#parts = parts;
  }

  get isCurrent(): boolean {
    return this.#api !== undefined;
  }

  get stateId(): string | undefined {
    return this.#cookies.stateId;
  }

  async list({ signal, timeoutMs }: ListContext): Promise<Listing> {
    const { keeper, credential, isPersonal } = this.#parts;
    await untilAborted(credential.check(), signal);
    // Other people wait for the same copy, so one who leaves must not stop it.
    const request = isPersonal
      ? { credential: undefined, signal: AbortSignal.timeout(timeoutMs) }
      : { credential, signal };
    this.#api = await untilAborted(keeper.get(request), signal);
    const { tools, aliases, warnings } = this.#api;
    return { tools, aliases, instructions: undefined, warnings };
  }

  call(tool: Tool, args: JsonObject, context: SourceCall): Promise<CallToolResult> {
    const { name } = tool;
    const { credential, limits } = this.#parts;
    const { cookies = this.#cookies } = context;
    const { stateId } = cookies;
    const purpose = { access: context.access, call: { tool: name, arguments: args } };
    return this.#calls.run(context, async (signal) => {
      const request = await this.#api?.requestFor(name, args);
      if (!request) throw new SourceFailure("rejected", "its document has no such operation");
      const traced = { ...request, headers: { ...request.headers, ...context.traceHeaders } };
      try {
        const reply = await credential.authorize(purpose, {
          send: async (header) => {
            // The token may be of a new grant, which the cookies do not go with.
            if (stateId !== undefined && stateId !== cookies.stateId) {
              throw new SourceFailure("session_expired", "its cookies are no longer valid");
            }
            const authorized = withToken(traced, header?.authorization);
            return sendWithinOrigin(authorized, signal, cookies, context.access);
          },
          discard,
        });
        const result = await readReply(reply, context, limits.maxServiceReplyBytes);
        const note = nextPageNote({ tool, args, request }, reply.headers, result.structuredContent);
        context.onNote(pageWasRead(tool, args));
        if (note) context.onNote({ ...note, text: credential.secrets.redact(note.text) });
        return result;
      } catch (error) {
        if (error instanceof SourceFailure || error instanceof ToolError) throw error;
        throw networkFailure(error) ?? new SourceFailure("invalid_reply", "its reply is not HTTP");
      }
    });
  }

  async close(): Promise<void> {
    this.#calls.stop();
  }
}

/** Follows a redirect only where the same request can be sent again, to the same origin. */
async function sendWithinOrigin(
  request: ApiRequest,
  signal: AbortSignal,
  cookies: Cookies,
  access: CallContext["access"],
): Promise<Reply> {
  const isSafe = access === "read" && (request.method === "GET" || request.method === "HEAD");
  const { reply, isEndless } = await followRedirects(request.url, {
    send: (url) => send(url, { ...request, signal, cookies }, proxyFor(url)),
    nextUrl(reply, from) {
      const next = isSafe || reply.statusCode >= 307 ? redirectOf(reply, from) : undefined;
      if (next?.origin !== request.url.origin) return undefined;
      // An argument may say where to redirect.
      return access === "read" && request.writesAt(next) ? undefined : next;
    },
    discard,
  });
  if (isEndless) throw new SourceFailure("invalid_reply", "it redirects without end");
  return reply;
}
