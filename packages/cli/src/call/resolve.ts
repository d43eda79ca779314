import { isAnnotatedAsRead, type JsonObject } from "@internal/helpers";
import { closest } from "@internal/helpers/closest";
import { poolErrorIn } from "@internal/mcp";
import type { Tool } from "@modelcontextprotocol/client";
import { z } from "zod";
import { CommandError } from "../command-error.ts";
import type { Session, ToolCall } from "../inspect/session.ts";
import { nextCommand } from "../next-command.ts";

const MAX_SUGGESTIONS = 3;
const TAKE_SELECT = ["call_tool", "read_result"];

const checked = z.object({
  structuredContent: z.object({ class: z.string(), digest: z.string() }),
});

export interface Wanted {
  readonly name: string;
  readonly args: JsonObject;
  readonly select: string | undefined;
}

/** The call that a model would make for a tool. */
export interface Resolved {
  readonly call: ToolCall;
  readonly hasOutputSchema: boolean;
  /** Unset unless the endpoint says that it only reads. */
  readonly isRead: boolean;
  /** With this, a pool refuses a call that has come to mean something else. */
  readonly digest?: string | undefined;
}

/** Finds out what would run, and how. A pool that would not run it gives its refusal, as a result. */
export async function resolve(
  session: Session,
  wanted: Wanted,
): Promise<Resolved | { readonly refusal: JsonObject }> {
  const { tools } = await session.listing();
  if (session.isPool) return resolveInPool(session, tools, wanted);
  const tool = tools.find(({ name }) => name === wanted.name);
  if (!tool) throw unknownTool(wanted.name, tools);
  if (wanted.select !== undefined) {
    throw new CommandError("--select needs a pool, and this endpoint is none. Nothing ran.");
  }
  return {
    ...asListed(tools, tool.name, wanted.args),
    isRead: isAnnotatedAsRead(tool.annotations),
  };
}

async function resolveInPool(
  session: Session,
  tools: readonly Tool[],
  { name, args, select }: Wanted,
): Promise<Resolved | { readonly refusal: JsonObject }> {
  const selection = select === undefined ? undefined : { select };
  const takesSelect = TAKE_SELECT.includes(name);
  const isDirect = tools.some((tool) => tool.name === name) && (!selection || takesSelect);
  const isWrapped = session.hasMetaSurface(tools) && !isDirect;
  const given = isWrapped ? { name, arguments: args } : { ...args, ...(takesSelect && selection) };

  // This wrapper carries either class, so one check tells which it is.
  const asked = { name: isWrapped ? "call_write_tool" : name, arguments: given };
  const answer = await session.call({ name: "toolpool.check", arguments: asked });
  if (poolErrorIn(answer).code !== undefined) return { refusal: answer };
  const { class: access, digest } = checked.safeParse(answer).data?.structuredContent ?? {};
  const isRead = access === "read";

  if (selection && !takesSelect && !(isWrapped && isRead)) {
    throw new CommandError(
      `Nothing ran. As for the model, --select works on a read of a pool with the "meta" surface, and on read_result. Leave it out. If the result is large, select from it with read_result.`,
    );
  }
  const call =
    isWrapped && isRead
      ? asListed(tools, "call_tool", { ...given, ...selection })
      : asListed(tools, asked.name, given);
  return { ...call, isRead, digest };
}

function asListed(
  tools: readonly Tool[],
  name: string,
  args: JsonObject,
): Pick<Resolved, "call" | "hasOutputSchema"> {
  const { inputSchema, outputSchema } = tools.find((tool) => tool.name === name) ?? {};
  return { call: { name, arguments: args, inputSchema }, hasOutputSchema: !!outputSchema };
}

function unknownTool(wanted: string, tools: readonly Tool[]): CommandError {
  const names = tools.map(({ name }) => name);
  const similar = closest(wanted, names, Math.ceil(wanted.length / 2));
  const longer = names.filter((name) => name.toLowerCase().includes(wanted.toLowerCase()));
  const suggestions = [...new Set([...similar, ...longer])].slice(0, MAX_SUGGESTIONS);
  return new CommandError(
    suggestions.length > 0
      ? `The endpoint has no such tool. The closest names are: ${suggestions.join(", ")}.`
      : `The endpoint has no such tool. "${nextCommand("tools")}" lists those that it has.`,
  );
}
