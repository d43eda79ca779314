import { bodyKindOf, isJsonType, type Style } from "@internal/openapi";
import { FileArgument } from "../../../core/file-argument.ts";
import type { Bodies, Body } from "./endpoint.ts";
import { refuse, refuseMethodOverride } from "./refuse.ts";
import { isRecord, type Pair, pairsOf, percentEncode, textOf } from "./styles.ts";

interface Written {
  readonly contentType: string;
  readonly bytes: Uint8Array;
}

const REPEATED: Style = { name: "form", explode: true };
const AS_JSON: Style = { name: "json", explode: false };

/**
 * The argument `body`, written as the operation's media type that suits it.
 *
 * @example await writeBody(endpoint.bodies, { name: "Ada" }) // { contentType: "application/json", bytes }
 */
export async function writeBody(bodies: Bodies, value: unknown): Promise<Written> {
  const { usual, patch, mediaTypes } = bodies;
  const upload = uploadFor(bodies, value);
  const body = upload ?? (Array.isArray(value) && patch ? patch : usual);
  const { mediaType } = body;
  const kind = bodyKindOf(mediaType);
  if (kind === "multipart") {
    const encoded = new Response(multipartOf(body, value));
    return { contentType: encoded.headers.get("content-type") ?? "", bytes: await encoded.bytes() };
  }
  if (kind === "raw" || upload || (body.isFile && isFileObject(value))) {
    const file = fileOf("body", value, mediaType);
    const contentType = mediaTypes.includes(file.type)
      ? file.type
      : (concrete(mediaType) ?? file.type);
    return { contentType, bytes: await file.bytes() };
  }
  if (kind === "form") {
    // A document may describe the form as a string, which is then encoded already.
    const text =
      typeof value === "string"
        ? value
        : formPairs(body, withFilesAsText(body, value), "body")
            .map(([name, encoded]) => `${percentEncode(name)}=${encoded}`)
            .join("&");
    for (const name of new URLSearchParams(text.replaceAll(";", "&")).keys())
      refuseMethodOverride(name);
    return { contentType: mediaType, bytes: Buffer.from(text) };
  }
  if (isRecord(value)) for (const name of Object.keys(value)) refuseMethodOverride(name);
  const bytes = Buffer.from(JSON.stringify(withFilesAsText(body, value)));
  return { contentType: concrete(mediaType) ?? "application/json", bytes };
}

/** The way to upload, if this value has a file that the usual way has no field for. */
function uploadFor({ usual, upload }: Bodies, value: unknown): Body | undefined {
  if (!upload) return undefined;
  if (upload.isFile || bodyKindOf(upload.mediaType) !== "multipart") {
    const isFile = isFileObject(value)
      ? !isRecord(value) || !Object.keys(value).every((name) => usual.kinds.has(name))
      : typeof value === "string" && (usual.kinds.size > 0 || usual.mediaType === upload.mediaType);
    return isFile ? upload : undefined;
  }
  const hasFile = Object.entries(isRecord(value) ? value : {}).some(([name, part]) =>
    // A string may be what JSON takes in that field, such as the file's URL.
    [part]
      .flat()
      .some((item) =>
        usual.kinds.get(name) === "value" && !isFileObject(item)
          ? false
          : upload.kinds.has(name) && isFileIn(upload, name, item),
      ),
  );
  return hasFile ? upload : undefined;
}

function isFileIn({ kinds }: Body, name: string, item: unknown): boolean {
  const kind = kinds.get(name) ?? "open";
  return kind === "file" ? item !== null : kind === "open" && isFileObject(item);
}

/** JSON and forms have no files. A field that is called one takes its text, or its base64. */
function withFilesAsText({ kinds }: Body, value: unknown): unknown {
  if (!isRecord(value)) return value;
  const asText = (item: unknown) =>
    isRecord(item) && isFileObject(item) ? (item.text ?? item.base64) : item;
  const fields = Object.entries(value).map(([name, part]) => {
    if (kinds.get(name) !== "file") return [name, part];
    return [name, Array.isArray(part) ? part.map(asText) : asText(part)];
  });
  return Object.fromEntries(fields);
}

/** A form's fields, from the argument of this name. The values are encoded, and the names not yet. */
export function formPairs(
  { fields }: Pick<Body, "fields">,
  value: unknown,
  argument: string,
): Pair[] {
  return fieldsIn(value, argument).flatMap(([name, part]) => {
    const { style, contentType = "" } = fields.get(name) ?? {};
    const isJson = isRecord(part) || (Array.isArray(part) && isJsonType(contentType));
    const how = style ?? (isJson ? AS_JSON : REPEATED);
    return pairsOf(name, how === AS_JSON ? part : withoutNulls(part), how, percentEncode);
  });
}

/** A form has no null. An empty value is what clears a field, at any depth. */
function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isRecord(value)) return value ?? "";
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withoutNulls(part)]));
}

function multipartOf(body: Body, value: unknown): FormData {
  const form = new FormData();
  // A document that calls the whole body a file names no part, and this is the usual name.
  if (body.isFile) {
    for (const item of [value].flat()) form.append("file", fileOf("file", item, undefined));
    return form;
  }
  for (const [name, part] of fieldsIn(value, "body")) {
    const { style, contentType } = body.fields.get(name) ?? {};
    const items: unknown[] = Array.isArray(part) ? part : [part ?? ""];
    if (part === null && body.kinds.get(name) === "file") continue;
    if (items.some((item) => isFileIn(body, name, item))) {
      for (const item of items) form.append(name, fileOf(name, item, contentType));
    } else if (style) {
      for (const [key, text] of pairsOf(name, withoutNulls(part), style, String))
        form.append(key, text);
    } else {
      for (const item of items) {
        const type = concrete(contentType) ?? (isRecord(item) ? "application/json" : undefined);
        // With an empty file name, a part has its own media type and is still not a file.
        if (type) form.append(name, new Blob([textOf(item)], { type }), "");
        else form.append(name, textOf(item));
      }
    }
  }
  for (const name of form.keys()) refuseMethodOverride(name);
  return form;
}

function fieldsIn(value: unknown, argument: string): [string, unknown][] {
  if (!isRecord(value)) refuse(`arguments.${argument} must be an object of the form's fields.`);
  return Object.entries(value);
}

const FILE_KEYS = ["text", "base64", "filename", "contentType"];
const MEDIA_TYPE = /^[\w.+-]+\/[\w.+-]+(?:;[ -~]*)?$/;

/** @example isFileObject({ base64: "AP8=", filename: "a.bin" }) // true */
function isFileObject(value: unknown): value is Record<string, unknown> {
  if (value instanceof FileArgument) return true;
  if (!isRecord(value) || !Object.keys(value).every((key) => FILE_KEYS.includes(key))) return false;
  const content = value.text ?? value.base64;
  return typeof content === "string" || content instanceof FileArgument;
}

/** A file's content is always in the arguments. Nothing is read from a path or a URL. */
function fileOf(name: string, value: unknown, declaredType: string | undefined): File {
  const given: Record<string, unknown> = isRecord(value) ? value : { text: value };
  const [text, base64] = [given.text ?? undefined, given.base64 ?? undefined];
  const stored = [text, base64].find((content) => content instanceof FileArgument);
  const { filename = stored?.name, contentType = stored?.mimeType } = given;
  if ((text === undefined) === (base64 === undefined)) {
    refuse(`Give the content of ${name} as either "text" or "base64".`);
  }
  const encoded = stored || base64 === undefined ? undefined : textOf(base64);
  if (encoded && !/^[\w+/\s-]*(?:=\s*){0,2}$/.test(encoded)) {
    refuse(`The "base64" of ${name} is not base64.`);
  }
  const content =
    stored?.content ?? (encoded === undefined ? textOf(text) : Buffer.from(encoded, "base64"));
  const type = concrete(contentType) ?? concrete(declaredType) ?? "application/octet-stream";
  return new File([content], (typeof filename === "string" && filename) || name, { type });
}

/** A document may give a range or a list, such as `image/*`, which a request cannot. */
function concrete(mediaType: unknown): string | undefined {
  return typeof mediaType === "string" && MEDIA_TYPE.test(mediaType) ? mediaType : undefined;
}
