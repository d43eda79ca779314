import type { JsonObject } from "@internal/helpers";
import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import type { Access, Requester } from "../core/call-context.ts";
import { clip, oneLine } from "../core/text.ts";
import type { OneToolSettings } from "../sources/service-config.ts";

export interface ServiceTool {
  /** As the service listed it, but with a `readOnlyHint` that agrees with `access`. */
  readonly definition: Tool;
  readonly access: Access;
  /** On the two forms of a tool with `readWhen`: the class that the tool has in its listing. */
  readonly listedAs?: Access;
  /** On the read form of such a tool: whether these arguments only read. */
  readonly takes?: (args: JsonObject) => boolean;
  /** On a published form: what the config says of the tool. Its description is in `definition` too. */
  readonly settings?: OneToolSettings;
  /** A short type of its result, from an API's document. Unlike an output schema, it promises nothing. */
  readonly returns?: string | undefined;
  /** That type with what its shortness left out. */
  readonly fullReturns?: string | undefined;
  /** Its other names at the service, such as an operation's id and its route. */
  readonly aliases?: readonly string[] | undefined;
  /** Set on the tools for signing in and out, which the pool answers itself. */
  readonly answer?: (args: JsonObject, requester: Requester) => Promise<CallToolResult>;
}

/** A service's tools. It is never changed, and everyone who is listed the same tools shares it. */
export interface ToolSet {
  /** By their names at the service. */
  readonly tools: ReadonlyMap<string, ServiceTool>;
  /** What a lock keeps out of `tools`. */
  readonly withheld: readonly ServiceTool[];
  /** The tools that were not valid as listed. */
  readonly flawed: Record<"repaired" | "dropped", string[]>;
}

/** What a service last told one session. */
export interface ServiceCatalog {
  readonly toolSet: ToolSet;
  readonly instructions: string | undefined;
  /** Whether a lock keeps the instructions out. */
  readonly withholdsInstructions: boolean;
  readonly warnings: readonly string[];
}

/**
 * Every name that a tool has at its service, its own first.
 *
 * @example originalNamesOf(tool) // ["repos_delete", "repos/delete", "DELETE /repos/{id}"]
 */
export function originalNamesOf({ definition, aliases = [] }: ServiceTool): string[] {
  return [definition.name, ...aliases];
}

export function toolSetOf(...tools: ServiceTool[]): ToolSet {
  return {
    tools: new Map(tools.map((tool) => [tool.definition.name, tool])),
    withheld: [],
    flawed: { repaired: [], dropped: [] },
  };
}

const MAX_DESCRIPTION_BYTES = 200;

/** A service lists nothing before a sign-in, so this one tool gives the model a way to start it. */
export function signInTool(service: string, about = ""): ServiceTool {
  const description = `Ask the user to sign in to ${service}. Its tools can be found and used after that. ${clip(oneLine(about), MAX_DESCRIPTION_BYTES)}`;
  const text = `The user is signed in to "${service}". Look for its tools again.`;
  return {
    access: "read",
    definition: {
      name: "sign_in",
      description: description.trim(),
      inputSchema: { type: "object" },
      annotations: { readOnlyHint: true },
    },
    // The host gets this when it sends the call again, after the sign-in.
    answer: async () => ({ content: [{ type: "text", text }] }),
  };
}
