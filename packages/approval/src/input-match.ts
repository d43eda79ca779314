import { isObject, type JsonObject } from "@internal/helpers";
import type { ApprovalContext } from "eve/tools/approval";
import { invalid } from "./checks.ts";
import { failsOnceMended, type InputTest, matchesOnceMended } from "./mended-forms.ts";

/** A zod schema, or any other Standard Schema. */
export interface InputSchema {
  readonly "~standard": {
    readonly validate: (
      value: unknown,
    ) => { readonly issues?: unknown } | Promise<{ readonly issues?: unknown }>;
  };
}

export type InputPredicate = (
  input: Readonly<JsonObject>,
  ctx: ApprovalContext,
) => boolean | Promise<boolean>;

/** A rule's `input`, as a function. */
export function inputTest(input: InputSchema | InputPredicate, subject: string): InputPredicate {
  // Schemas first: some libraries' schemas are functions, whose error values are truthy.
  if ((isObject(input) || typeof input === "function") && "~standard" in input) {
    return async (given) => !(await input["~standard"].validate(given)).issues;
  }
  if (typeof input === "function") return input;
  throw invalid(subject, "must be a zod schema or a function.");
}

/** For an input that passes a test: whether it may reach the service in a form that does not. */
export async function mayRunAsMiss(
  input: Readonly<JsonObject>,
  test: InputTest,
  mayBeRead: boolean,
): Promise<boolean> {
  const sent = withoutWriteKey(input);
  if (sent !== input && !(await test(sent))) return true;
  return mayBeRead && failsOnceMended(sent, test);
}

/** For an input that fails a test: whether it may reach the service in a form that passes. */
export async function mayRunAsMatch(
  input: Readonly<JsonObject>,
  test: InputTest,
  mayBeRead: boolean,
): Promise<boolean> {
  const sent = withoutWriteKey(input);
  if (sent !== input && (await test(sent))) return true;
  return mayBeRead && matchesOnceMended(sent, test);
}

/** A pool takes `_callId` out of any call's arguments, whoever wrote it. */
function withoutWriteKey(input: Readonly<JsonObject>): Readonly<JsonObject> {
  const { _callId: key, ...rest } = input;
  return key === undefined ? input : rest;
}
