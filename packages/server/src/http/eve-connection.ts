// `poolConnection` leaves checking, parsing and showing to eve's own connection, so the pool adapts.
import { admitStandIns, dataForEve, isTakenByModels } from "@internal/helpers";
import type { CallToolResult, ContentBlock, Tool } from "@modelcontextprotocol/server";
import { Memo } from "../core/memo.ts";
import { dataOf, JsonText } from "../result/json-text.ts";
import { noteBlock } from "../result/notes.ts";
import { mayBeJson } from "../result/result-data.ts";
import { runJob } from "../result/thread.ts";
import type { Surface } from "../surface/surface.ts";
import type { RunCall } from "./run-call.ts";

const admitting = new Memo<Tool>();

/** eve checks a call against the listed schema, which must let quoted numbers and file ids through. */
export function surfaceForEve(surface: Surface): Surface {
  const adapt = (tool: Tool) =>
    surface.entryPoint.own.has(tool.name)
      ? tool
      : admitting.get([tool], () => {
          const inputSchema = admitStandIns(tool.inputSchema, { files: true });
          return { ...tool, inputSchema } as Tool;
        });
  return {
    ...surface,
    async list(requester) {
      const listing = await surface.list(requester);
      return { ...listing, tools: listing.tools.map(adapt) };
    },
  };
}

/** eve would round a long number, and hand the model a file of any type. */
export function runForEve(run: RunCall): RunCall {
  return async (call, caller) => {
    const answer = await run(call, caller);
    if (!("outcome" in answer) || answer.outcome.status !== "complete") return answer;
    const { result } = answer.outcome;
    const content = result.content.flatMap(blocksForEve);
    const kept = await changedData(result.structuredContent, content);
    const adapted = { ...result, content, ...(kept !== undefined && { structuredContent: kept }) };
    return { ...answer, outcome: { status: "complete", result: adapted } };
  };
}

/** Structured content for eve, or `undefined` if the result can stay as it is. */
async function changedData(data: unknown, content: CallToolResult["content"]): Promise<unknown> {
  if (data instanceof JsonText) return changedJson(data.bytes);
  if (data !== undefined && data !== null) return dataForEve(data);
  const text = content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
  return mayBeJson(text) ? changedJson(text) : undefined;
}

async function changedJson(json: string | Buffer): Promise<unknown> {
  const changed = await runJob("jsonForEve", json, json.length);
  return changed && dataOf(changed);
}

function blocksForEve(block: ContentBlock): ContentBlock[] {
  if (block.type === "text" || block.type === "resource_link") return [block];
  const part = block.type === "resource" ? block.resource : block;
  if ("text" in part) return [block];
  if (isTakenByModels(part.mimeType, "blob" in part ? part.blob : part.data)) return [block];
  // A resource, so that eve still shows the text with the file's id.
  return [noteBlock("A file of this type or size cannot be shown to a model.")];
}
