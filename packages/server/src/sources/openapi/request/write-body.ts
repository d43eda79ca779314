import { bodyKindOf } from "@internal/openapi";
import type { Body, Style } from "./endpoint.ts";
import { refuse, refuseMethodOverride } from "./refuse.ts";
import { isRecord, pairsOf, percentEncode, textOf } from "./styles.ts";

interface Written {
  readonly contentType: string;
  readonly bytes: Uint8Array;
}

const REPEATED: Style = { name: "form", explode: true };
const AS_JSON: Style = { name: "json", explode: false };
const MEDIA_TYPE = /^[\w.+-]+\/[\w.+-]+(?:;[ -~]*)?$/;

/**
 * The argument `body`, written as the operation's media type.
 *
 * @example await writeBody(endpoint.body, { name: "Ada" }) // { contentType: "application/json", bytes }
 */
export async function writeBody(body: Body, value: unknown): Promise<Written> {
  const { mediaType } = body;
  switch (bodyKindOf(mediaType)) {
    case "json": {
      if (isRecord(value)) for (const name of Object.keys(value)) refuseMethodOverride(name);
      const contentType = concrete(mediaType) ?? "application/json";
      return { contentType, bytes: Buffer.from(JSON.stringify(value)) };
    }
    case "form":
      return { contentType: mediaType, bytes: Buffer.from(formOf(body, value)) };
    case "multipart": {
      const encoded = new Response(multipartOf(body, value));
      return {
        contentType: encoded.headers.get("content-type") ?? "",
        bytes: await encoded.bytes(),
      };
    }
    case "raw": {
      const file = fileOf("body", value, mediaType);
      return { contentType: concrete(mediaType) ?? file.type, bytes: await file.bytes() };
    }
  }
}

function formOf({ fields }: Body, value: unknown): string {
  const pairs = fieldsIn(value).flatMap(([name, part]) => {
    const style = fields.get(name)?.style ?? (isRecord(part) ? AS_JSON : REPEATED);
    return pairsOf(name, part, style, percentEncode);
  });
  for (const [name] of pairs) refuseMethodOverride(name);
  return pairs.map(([name, text]) => `${percentEncode(name)}=${text}`).join("&");
}

function multipartOf({ fields, files }: Body, value: unknown): FormData {
  const form = new FormData();
  for (const [name, part] of fieldsIn(value)) {
    const { style, contentType } = fields.get(name) ?? {};
    const items = Array.isArray(part) ? part : [part];
    if (files.has(name)) {
      for (const item of items) form.append(name, fileOf(name, item, contentType));
    } else if (style) {
      for (const [key, text] of pairsOf(name, part, style, String)) form.append(key, text);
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

function fieldsIn(value: unknown): [string, unknown][] {
  if (!isRecord(value)) refuse("arguments.body must be an object of the form's fields.");
  return Object.entries(value).filter(([, part]) => part !== null);
}

/** A file's content is always in the arguments. Nothing is read from a path or a URL. */
function fileOf(name: string, value: unknown, declaredType: string | undefined): File {
  const given: Record<string, unknown> = isRecord(value) ? value : { text: value };
  const { text, base64, filename, contentType } = given;
  if ((text === undefined) === (base64 === undefined)) {
    refuse(`Give the content of ${name} as either "text" or "base64".`);
  }
  const encoded = base64 === undefined ? undefined : textOf(base64);
  if (encoded && !/^[\w+/\s-]*(?:=\s*){0,2}$/.test(encoded)) {
    refuse(`The "base64" of ${name} is not base64.`);
  }
  const content = encoded === undefined ? textOf(text) : Buffer.from(encoded, "base64");
  const type = concrete(contentType) ?? concrete(declaredType) ?? "application/octet-stream";
  return new File([content], (typeof filename === "string" && filename) || name, { type });
}

/** A document may give a range or a list, such as `image/*`, which a request cannot. */
function concrete(mediaType: unknown): string | undefined {
  return typeof mediaType === "string" && MEDIA_TYPE.test(mediaType) ? mediaType : undefined;
}
