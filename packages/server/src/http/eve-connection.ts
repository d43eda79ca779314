// `poolConnection` leaves checking, parsing and showing to eve's own connection, so the pool adapts.
import { admitStandIns, dataForEve, isTakenByModels, parseExactJson } from "@internal/helpers";
import type { CallToolResult, ContentBlock, Tool } from "@modelcontextprotocol/server";
import { Memo } from "../core/memo.ts";
import { withParsedData } from "../result/json-text.ts";
import { noteBlock } from "../result/notes.ts";
import { mayBeJson } from "../result/result-data.ts";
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
    const result = await withParsedData(answer.outcome.result);
    const content = result.content.flatMap(blocksForEve);
    const data = result.structuredContent ?? dataInText(content);
    const kept = dataForEve(data);
    const adapted = { ...result, content, ...(kept !== data && { structuredContent: kept }) };
    return { ...answer, outcome: { status: "complete", result: adapted } };
  };
}

function dataInText(content: CallToolResult["content"]): unknown {
  const text = content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
  return mayBeJson(text) ? parseExactJson(text) : undefined;
}

function blocksForEve(block: ContentBlock): ContentBlock[] {
  if (block.type === "text" || block.type === "resource_link") return [block];
  const part = block.type === "resource" ? block.resource : block;
  if ("text" in part) return [block];
  if (isTakenByModels(part.mimeType, "blob" in part ? part.blob : part.data)) return [block];
  // A resource, so that eve still shows the text with the file's id.
  return [noteBlock("A file of this type or size cannot be shown to a model.")];
}
