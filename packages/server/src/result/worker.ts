import { findValues } from "@internal/helpers";
import { serve } from "@internal/threads";
import { JOBS, type JobRequest } from "./jobs.ts";

serve(({ name, input }: JobRequest, { transfer }) => {
  const output = JOBS[name](input as never);
  const found = findValues(output, (value) => value instanceof ArrayBuffer);
  transfer.push(...found.map(({ value }) => value as ArrayBuffer));
  return output;
});
