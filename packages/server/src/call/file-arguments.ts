import { findValues, type JsonObject, replaceValues } from "@internal/helpers";
import type { RequesterInPool } from "../core/call-context.ts";
import {
  FileArgument,
  type FileReference,
  isFileReference,
  namesFile,
  quotedFileId,
} from "../core/file-argument.ts";
import { ToolError } from "../core/outcome.ts";
import { clip } from "../core/text.ts";
import { type HeldMemory, SHARE_IS_FULL } from "../limits/quotas.ts";
import { type Files, referenceTo } from "../result/files.ts";

const MAX_FILES = 100;
const MAX_SHOWN_BYTES = 100;
// Its bytes, their base64, and the request that holds that.
const MEMORY_A_BYTE = 4;

/**
 * The arguments with each file's true name, type and size beside its id, for rules and approvers.
 * It refuses a file that is not the owner's, and more than `maxBytes` in all.
 */
export async function describeFiles(
  args: JsonObject,
  files: Files,
  owner: RequesterInPool,
  maxBytes: number,
): Promise<JsonObject> {
  const found = findValues(args, namesFile);
  const references = found.map(({ value }) => value).filter(isFileReference);
  if (references.length > MAX_FILES) throw refusal(`A call takes ${MAX_FILES} files at most.`);
  const quoted = found.filter(({ path }) => path.at(-1) !== "$file");
  for (const id of quoted.flatMap(({ value }) => quotedFileId(value) ?? []).slice(0, MAX_FILES)) {
    // A service may have ids of the same form.
    if (!(await files.info(owner, id).catch(() => undefined))) continue;
    throw refusal(
      `As a string, ${id} would be sent in place of the file. Pass the object {"$file":"${id}"}, without quotes around it.`,
    );
  }
  const described = new Map<unknown, object>();
  let bytes = 0;
  for (const given of references) {
    const info = await files.info(owner, given.$file).catch(notFound(given));
    const reference: JsonObject = { ...referenceTo(info) };
    const stray = Object.keys(given).find((key) => given[key] !== reference[key]);
    if (stray !== undefined) {
      throw refusal(
        `"${clip(stray, MAX_SHOWN_BYTES)}" cannot be set beside "$file". Pass just {"$file":"${info.id}"}.`,
      );
    }
    described.set(given, reference);
    bytes += info.bytes;
  }
  if (bytes > maxBytes) {
    throw refusal(
      `These files have ${bytes} bytes, and one call takes ${maxBytes} (limits.maxServiceReplyBytes). Send fewer at a time.`,
    );
  }
  return replaceValues(args, (value) => described.get(value) ?? value);
}

/** The arguments of `describeFiles` as a source takes them, with each file's bytes. */
export async function loadFiles(
  args: JsonObject,
  files: Files,
  owner: RequesterInPool,
  memory: HeldMemory,
): Promise<JsonObject> {
  const loaded = new Map<unknown, FileArgument>();
  for (const { value } of findValues(args, isFileReference)) {
    const reference = value as FileReference;
    if (!memory.add(Number(reference.bytes) * MEMORY_A_BYTE)) {
      throw new ToolError("service_busy", `Nothing ran, since ${SHARE_IS_FULL}.`);
    }
    const file = await files.read(owner, reference.$file).catch(notFound(reference));
    loaded.set(reference, new FileArgument(file));
  }
  return replaceValues(args, (value) => loaded.get(value) ?? value);
}

function notFound({ $file: id }: FileReference): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof ToolError)) {
      throw new ToolError(
        "store_unavailable",
        "The pool cannot read its files now, so nothing ran. Try again shortly.",
      );
    }
    throw new ToolError(
      "result_not_found",
      `There is no file ${JSON.stringify(clip(id, MAX_SHOWN_BYTES))} for this caller, or it has expired. Nothing ran. "$file" takes an id that starts with file_, from a recent result. Fetch the file again to get one.`,
    );
  };
}

function refusal(problem: string): ToolError {
  return new ToolError("invalid_arguments", `${problem} Nothing ran.`);
}
