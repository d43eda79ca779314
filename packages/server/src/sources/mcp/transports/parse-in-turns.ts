import { randomUUID } from "node:crypto";
import type { JSONRPCMessage, RequestId } from "@modelcontextprotocol/client";
import { inTurn, inTurns, isHeavy } from "../../../core/heavy-work.ts";
import { type Container, divideJson } from "../../../core/large-json/divide.ts";
import { containerAsText } from "../../../core/large-json/read.ts";
import { BARE_DATA, parseMessage } from "./parse-message.ts";

/** `parseMessage` for text of any size. A result's large data is kept as a `JsonText`. */
export async function parseInTurns(
  sent: string,
  askedId?: RequestId,
): Promise<JSONRPCMessage | undefined> {
  const mayHoldData = isHeavy(sent.length) && sent.includes('"structuredContent"');
  const message =
    mayHoldData && (await inTurns(sent.length, parseAroundData(sent, askedId)).catch(() => {}));
  return message || inTurn(sent.length, () => parseMessage(sent, askedId));
}

function* parseAroundData(
  sent: string,
  askedId: RequestId | undefined,
): Generator<void, JSONRPCMessage | undefined> {
  const { root, hasSpacing } = yield* divideJson(sent);
  const result = largeMember(sent, root.parts[0]?.large, "result");
  const data = largeMember(sent, result, "structuredContent");
  if (!data) return undefined;
  const kept = yield* containerAsText(sent, data, hasSpacing);
  const mark = randomUUID();
  const rest = `${sent.slice(0, data.start)}"${mark}"${sent.slice(data.end + 1)}`;
  const message = parseMessage(rest, askedId);
  // The mark is missing if a key was written twice, and the later one counts.
  if (!message || !("result" in message) || message.result[BARE_DATA] !== mark) return undefined;
  // Behind a function, because the SDK writes out as JSON any reply that comes too late.
  message.result[BARE_DATA] = () => kept;
  return message;
}

function largeMember(
  json: string,
  object: Container | undefined,
  key: string,
): Container | undefined {
  return object?.parts.find(
    ({ start, large }) => large && json.slice(start, large.start).includes(`"${key}"`),
  )?.large;
}
