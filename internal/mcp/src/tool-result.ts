import { isObject, type JsonObject } from "@internal/helpers";

/** What a Toolpool server says of a failed call, beside its text. */
export function poolErrorIn({ isError, _meta: meta }: JsonObject): JsonObject {
  const error = isError === true && isObject(meta) ? meta["toolpool/error"] : undefined;
  return isObject(error) ? error : {};
}

/** A result's text blocks, joined. */
export function textOf({ content }: JsonObject): string {
  const blocks = Array.isArray(content) ? content.filter(isObject) : [];
  return blocks
    .flatMap(({ type, text }) => (type === "text" && typeof text === "string" ? [text] : []))
    .join("\n");
}
