import { isObject } from "@internal/helpers";
import { z } from "zod";
import { strictTest } from "../catalog/schemas/strict-test.ts";
import { selectInput } from "../result/select/select-from.ts";
import type { ReadWhen } from "../sources/service-config.ts";
import { ownObject } from "./keys.ts";

const MAX_DESCRIPTION_LENGTH = 8000;
const MAX_EXAMPLES = 50;
const MAX_EXAMPLE_LENGTH = 300;

const text = (maxLength: number) =>
  z
    .string()
    .trim()
    .min(1, "Write some text, or remove this.")
    .max(maxLength, `Shorten this to ${maxLength} characters.`);

const readWhen = z.custom<ReadWhen>().superRefine((given, ctx) => {
  if (typeof given === "function") return;
  if (!isObject(given) || "~standard" in given || Object.keys(given).length === 0) {
    ctx.addIssue("Write a JSON Schema for the arguments that only read, or a function of them.");
    return;
  }
  try {
    strictTest(given);
  } catch (error) {
    ctx.addIssue(`This schema cannot be checked (${(error as Error).message}). Correct it.`);
  }
});

/** By each tool's name at its service. */
export const toolSettingsSchema = z.record(
  z.string(),
  ownObject({
    description: text(MAX_DESCRIPTION_LENGTH).optional(),
    examples: z
      .array(text(MAX_EXAMPLE_LENGTH))
      .max(MAX_EXAMPLES, `Give at most ${MAX_EXAMPLES} examples.`)
      .optional(),
    select: selectInput.refine((given) => given !== "", "Write an expression, or remove this."),
    readWhen: readWhen.optional(),
  }),
);
