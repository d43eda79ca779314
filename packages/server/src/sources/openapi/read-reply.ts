import { isUtf8 } from "node:buffer";
import { unescape } from "node:querystring";
import { normalizeEncoding } from "@exodus/bytes/encoding-lite.js";
import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Access, CallContext } from "../../core/call-context.ts";
import { dataResult, textResult } from "../../result/answers.ts";
import { fileBlock } from "../../result/file-blocks.ts";
import { SourceFailure, statusFailure } from "../failure.ts";
import { decodedBody, type Reply, readBytes, readText } from "../network/request.ts";

const MAX_ERROR_BYTES = 1024 * 1024;
const TELLING_HEADERS = ["location", "allow", "etag", "last-modified"];
const TEXT_TYPE = /^text\/|[/+-](?:json|ndjson|jsonl|xml|yaml|javascript|graphql|urlencoded)$/;
// Their bytes may happen to be valid UTF-8, and some servers put a charset on every type.
const FILE_TYPE =
  /^(?:image|audio|video|font|model)\/|[/+-](?:pdf|zip|gzip|tar|msword|protobuf|wasm)$|\/vnd\.(?:ms-|openxml|oasis)/;

/** An API's answer as a result. It throws a `SourceFailure` for one that says the call failed. */
export async function readReply(
  reply: Reply,
  { access, onReplyBytes }: CallContext,
  maxBytes: number,
): Promise<CallToolResult> {
  const { statusCode: status, headers } = reply;
  // 303 is how an API that has done the work points to the result.
  const isDone = status < 300 || status === 304 || (status === 303 && access === "write");
  if (!isDone) throw await failureOf(reply, access);
  const bytes = await readBytes(decodedBody(reply), maxBytes, onReplyBytes);
  if (bytes.length > 0 && status < 300) return resultOf(bytes, headers);
  const told = TELLING_HEADERS.flatMap((name) =>
    headers[name] === undefined ? [] : [[name, String(headers[name])]],
  );
  return dataResult(JSON.stringify({ status, ...Object.fromEntries(told) }));
}

/** With the API's own words, which the call chain redacts and shortens. */
async function failureOf(reply: Reply, access: Access): Promise<SourceFailure> {
  const { statusCode: status, headers } = reply;
  const text = await readText(decodedBody(reply), MAX_ERROR_BYTES).catch(() => "");
  const failure = statusFailure(status, headers);
  const said =
    status < 400
      ? `it redirects to ${String(headers.location)}, which is not followed`
      : text.trim();
  // Many frameworks answer a finished write with 302. And one operation's 500 is not an outage.
  const mayHaveActed = (status === 302 && access === "write") || status === 500;
  const { kind, message, retryAfterMs, challenge } = failure;
  const reason = said ? `${message}: ${said}` : message;
  return new SourceFailure(mayHaveActed ? "error_reply" : kind, reason, {
    retryAfterMs,
    challenge,
  });
}

async function resultOf(bytes: Buffer, headers: Reply["headers"]): Promise<CallToolResult> {
  const contentType = String(headers["content-type"] ?? "");
  const disposition = String(headers["content-disposition"] ?? "");
  const mimeType = contentType.replace(/;.*/s, "").trim().toLowerCase();
  const file = () => fileBlock(bytes, mimeType || "application/octet-stream", nameIn(disposition));
  const charset = normalizeEncoding(/charset="?([\w-]+)/i.exec(contentType)?.[1] ?? "") ?? "utf-8";
  const isValid = charset !== "utf-8" || isUtf8(bytes);
  if (!TEXT_TYPE.test(mimeType)) {
    const isDownload = FILE_TYPE.test(mimeType) || /^\s*attachment/i.test(disposition);
    const isBinary = !isValid || bytes.includes(0) || bytes.toString("latin1", 0, 5) === "%PDF-";
    if (isDownload || isBinary) return { content: [file()] };
  }
  const text = new TextDecoder(charset).decode(bytes);
  const result = /[/+]json$/.test(mimeType) ? await dataOrText(text) : textResult(text);
  // The text has U+FFFD where the bytes were not UTF-8, so they go with it.
  return isValid ? result : { ...result, content: [...result.content, file()] };
}

/** The call has run, so what it said is better than an error. */
function dataOrText(text: string): Promise<CallToolResult> {
  return dataResult(text).catch(() => textResult(text));
}

function nameIn(disposition: string): string {
  const encoded = /filename\*\s*=\s*utf-8'[^']*'([^;\s]+)/i.exec(disposition)?.[1];
  const [, quoted, bare] = /filename\s*=\s*(?:"([^"]*)"|([^;\s]+))/i.exec(disposition) ?? [];
  return encoded ? unescape(encoded) : (quoted ?? bare ?? "");
}
