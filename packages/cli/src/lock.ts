import { renameSync, writeFileSync } from "node:fs";
import { compareLocks, createLock, type Lock, type LockChange } from "@toolpool/server";
import { CommandError, codeOf, EXIT } from "./command-error.ts";
import { findConfig } from "./find-config.ts";
import { loadPools } from "./load-pools.ts";
import { lockFileOf, readLock } from "./lock-file.ts";
import { nextCommand } from "./next-command.ts";
import { counted, type OutputOptions, report } from "./output.ts";
import { stateDirOf } from "./state-dir.ts";

export interface LockOptions extends OutputOptions {
  readonly config?: string;
  readonly lock?: string;
  readonly state?: string;
  readonly check?: boolean;
}

const SILENT = { info() {}, warn() {} };
// What a model reads and a reviewer cannot see.
const INVISIBLE = /[\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u007f-\u009f]/gu;

export async function lock(options: LockOptions): Promise<void> {
  const config = options.config ?? findConfig();
  const file = lockFileOf({ config, lock: options.lock });
  const reviewed = options.check ? readLock(file, true) : undefined;
  const { config: loaded, app } = await loadPools(config);
  const current = await createLock(loaded, {
    logger: SILENT,
    stateDir: stateDirOf(config, options.state ?? app?.stateDir),
  });
  const tools = Object.values(current.services).flatMap((service) =>
    Object.keys(service.tools),
  ).length;
  if (!reviewed) {
    write(file, current);
    const lines = [`Locked ${counted(tools, "tool")} in ${file}. Review it, and commit it.`];
    if (app && !app.lock) lines.push(`It holds once ${config} imports it, and gives it as "lock".`);
    return report({ file, tools }, lines, options);
  }
  const changes = compareLocks(reviewed, current);
  const verdict =
    changes.length === 0
      ? `${file} matches the services' ${counted(tools, "tool")}.`
      : `${counted(changes.length, "difference")} from ${file}. To accept, run ${nextCommand("lock")}.`;
  report({ file, tools, changes }, [...changes.flatMap(describe), verdict], options);
  if (changes.length > 0) process.exitCode = EXIT.lockDiffers;
}

function describe({ service, tool, path, before, after }: LockChange): string[] {
  const kind = before === undefined ? "added" : after === undefined ? "removed" : "changed";
  const place = [service, tool ?? "instructions", path.join(".")].filter(Boolean).join(" › ");
  return [
    `${kind}: ${place}`,
    ...(before === undefined ? [] : [`  - ${visibleJson(before)}`]),
    ...(after === undefined ? [] : [`  + ${visibleJson(after)}`]),
  ];
}

/** In one step, since a running server is watching the file. */
function write(file: string, content: Lock): void {
  const draft = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, `${visibleJson(content, 2)}\n`);
    renameSync(draft, file);
  } catch (error) {
    throw new CommandError(`Cannot write ${file} (${codeOf(error)}). Choose another --lock.`);
  }
}

function visibleJson(value: unknown, indent?: number): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replace(INVISIBLE, (found) =>
    found.replace(/[^]/g, escaped),
  );
}
