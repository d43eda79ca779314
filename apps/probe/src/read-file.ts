import { readFile } from "node:fs/promises";
import { z } from "zod";
import { ProbeError } from "./probe-error.ts";

export async function readText(file: string): Promise<string> {
  const bytes = await readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
    throw new ProbeError(`Cannot read ${file} (${code}). Check the path.`);
  });
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new ProbeError(`${file} is not UTF-8 text. Save it as UTF-8.`);
  }
}

export function parseJson<T>(text: string, schema: z.ZodType<T>, place: string): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new ProbeError(`${place}: This is not valid JSON. Correct it, or write it again.`);
  }
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const { path, message } = error.issues[0] ?? { path: [], message: "" };
  throw new ProbeError([place, z.core.toDotPath(path), message].filter(Boolean).join(": "));
}
