import { readdirSync } from "node:fs";
import { getPriority } from "node:os";
import { expect, onTestFinished, test } from "vitest";
import { createSandbox } from "../src/index.ts";

/** On Linux each thread has an id, and a priority, of its own. */
const lowered = () =>
  readdirSync("/proc/self/task").filter((id) => getPriority(Number(id)) > getPriority());

test.runIf(process.platform === "linux" && getPriority() < 10)(
  "only a program that computes for long gives way, and the next one does not inherit that",
  async () => {
    const sandbox = createSandbox();
    onTestFinished(() => sandbox.close());
    const callTool = async () => lowered().length;
    const run = (code: string) => sandbox.run({ code, callTool });
    const busy = "while (await tools.lowered() === 0) for (let n = 0; n < 1e6; n++); return 1;";
    expect(await run("return tools.lowered()")).toMatchObject({ value: 0 });
    expect(await run(busy)).toMatchObject({ value: 1 });
    expect(await run("return tools.lowered()")).toMatchObject({ value: 0 });
  },
);
