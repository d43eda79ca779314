import type { JsonObject } from "@internal/helpers";
import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import type { CallContext, Person } from "../core/call-context.ts";
import type { Credential } from "./credentials/credential.ts";
import type { SourceFailure } from "./failure.ts";
import type { Cookies } from "./network/cookies.ts";

/**
 * Something that lists tools and calls one, under one credential. Nothing above this layer knows
 * what kind it is. `list` and `call` reject with a `SourceFailure`, which says what may have run.
 */
export interface Source {
  /** `false` while its tools could change without it noticing. List again before each call. */
  readonly isCurrent: boolean;
  /** Whether connecting gave it a session, a program or a cookie, so that it can serve only one owner. */
  readonly keepsSession: boolean;
  /** Names the session, the program or the cookies that it now has. Their successors get another name. */
  readonly stateId?: string | undefined;
  /** Whether its state lasts only while a process or a socket does. */
  readonly mustStayOpen?: boolean;
  /** Connects if need be. The caller runs one listing at a time. */
  list(context: ListContext): Promise<Listing>;
  /** `tool` is from the last listing. */
  call(tool: Tool, args: JsonObject, context: SourceCall): Promise<CallToolResult>;
  /** Absent where a source has no resources. */
  readResource?(uri: string, context: SourceCall): Promise<CallToolResult>;
  /** Lets go of its stream of changes until the next listing, and keeps its state. */
  rest?(): void;
  /** Ends calls in flight. */
  close(): Promise<void>;
}

export interface SourceCall extends CallContext {
  /** The owner's own cookies, in place of the source's, where the source serves many owners. */
  readonly cookies?: Cookies | undefined;
}

export interface ListContext {
  readonly signal: AbortSignal;
  readonly timeoutMs: number;
  /** Whether the source may hold a stream open to hear of changes. */
  readonly mayWatch: boolean;
}

/** In a listed tool's `_meta`: the `short` and `full` types of its result, where no output schema can be promised. */
export const RETURNS = "toolpool/returns";

export interface Listing {
  /** MCP tool definitions, as the service gave them. They are checked on the layer above. */
  readonly tools: readonly unknown[];
  /** Other names that a tool has at its service, by its own. */
  readonly aliases?: ReadonlyMap<string, readonly string[]> | undefined;
  readonly instructions: string | undefined;
  /** What the operator should look at, each in whole sentences. */
  readonly warnings?: readonly string[] | undefined;
}

export interface SourceEvents {
  /** Its tools may differ from the last listing. */
  onChanged(): void;
  /** It has lost the service by itself, outside any request. */
  onLost(failure: SourceFailure): void;
  /** A local program printed a line. */
  onOutput(line: string): void;
}

/** Opens the sources of one service. */
export interface Connector {
  /** Whether each person has a credential of their own, and the pool has none. */
  readonly isPersonal: boolean;
  /** Whether each source is a process of its own. */
  readonly isProgram: boolean;
  /** Whether there is nothing to keep apart: it runs in this process, or its config says `shared`. */
  readonly isShared: boolean;
  credentialOf(person: Person | undefined): Credential;
  /** Nothing is sent until the source's first listing. */
  open(credential: Credential, events: SourceEvents): Promise<Source>;
}
