// A file's id, or a reference to it, as a string. Models write that where a schema says "string".
const QUOTED_ID = /^(?:(file_[\da-f]{24})$|\{\s*"\$file"\s*:\s*"(file_[\da-f]{24})")/;

/** A stored file in a call's arguments. As JSON it is its base64, and an API can upload it. */
export class FileArgument {
  readonly name: string;
  readonly mimeType: string;
  // Private, so that nothing which walks the arguments walks its bytes.
  readonly #content: Buffer;

  constructor({ name, mimeType, content }: { name: string; mimeType: string; content: Buffer }) {
    this.name = name;
    this.mimeType = mimeType;
    this.#content = content;
  }

  get content(): Buffer {
    return this.#content;
  }

  toJSON(): string {
    return this.#content.toString("base64");
  }
}

/** How a model or a program names a stored file. It may repeat what a result said of the file. */
export interface FileReference {
  readonly $file: string;
  readonly [detail: string]: unknown;
}

/** Some services have a `$file` key of their own, which stands among others and holds no id of ours. */
export function isFileReference(value: unknown): value is FileReference {
  if (typeof value !== "object" || value === null || !("$file" in value)) return false;
  const id = value.$file;
  return typeof id === "string" && (id.startsWith("file_") || Object.keys(value).length === 1);
}

export function quotedFileId(value: unknown): string | undefined {
  const match = typeof value === "string" ? QUOTED_ID.exec(value) : null;
  return match?.[1] ?? match?.[2];
}

export function namesFile(value: unknown): boolean {
  return isFileReference(value) || quotedFileId(value) !== undefined;
}
