import { join } from "node:path";
import { runNode } from "@fixtures/harness";
import { firstTool } from "./speed/tools.ts";
import { atMost, targetTable } from "./tables.ts";

/** How many of the server's files a newcomer must read to follow one write. */
export async function benchFiles(serviceUrl: string, toolCount: number): Promise<string> {
  const write = firstTool(toolCount, "write");
  const script = join(import.meta.dirname, "peers/count-files.ts");
  const { code, output } = await runNode([script, serviceUrl, `crm__write__${write?.name}`]);
  if (code !== 0) throw new Error(output);
  const files = output.split("\n").filter((line) => line.endsWith(".ts"));
  return [
    `Files that run in a warm keyed write: ${files.toSorted().join(", ")}`,
    targetTable([atMost("Files that run in a warm keyed write", files.length, 50)]),
  ].join("\n\n");
}
