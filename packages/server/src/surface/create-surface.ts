import type { Sandbox } from "@toolpool/sandbox";
import type { Pool } from "../pool/pool.ts";
import { metaSurface } from "./meta.ts";
import { nativeSurface } from "./native.ts";
import { executeCode } from "./programs/execute-code.ts";
import type { Pager } from "./results/pager.ts";
import type { Surface } from "./surface.ts";
import { callTool, callWriteTool } from "./tools/call-tools.ts";
import { describeTool } from "./tools/describe-tool.ts";
import { readResult } from "./tools/read-result.ts";
import { searchTools } from "./tools/search-tools.ts";

const CODE_USAGE =
  "To combine several calls or reduce a large result, use one execute_code program.";

/** The surface that a pool's config asks for. */
export function createSurface(
  pool: Pool,
  pager: Pager,
  sandbox: Promise<Sandbox> | undefined,
): Surface {
  const paging = readResult(pool.name, pager);
  const meta = [searchTools(pool), describeTool(pool), callTool(pool), callWriteTool(pool), paging];
  const code = pool.config.code && sandbox ? [executeCode(pool, sandbox, meta)] : [];
  const surface =
    pool.config.surface === "meta"
      ? metaSurface([...meta, ...code])
      : nativeSurface(pool, [paging, ...code]);
  return code.length > 0 ? { ...surface, usage: `${surface.usage} ${CODE_USAGE}` } : surface;
}
