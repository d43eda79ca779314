import { readFileSync } from "node:fs";
import { DEFAULT_POOL } from "@internal/helpers";
import { mountFiles } from "./app.ts";
import { appEnvChange, newVariables } from "./app-env.ts";
import { readClientFile } from "./client-file.ts";
import { commandFor } from "./commands.ts";
import { importServices } from "./import-services.ts";
import { inTheWay, type Outcome } from "./outcome.ts";
import { APP_ENV_FILE, APP_STATE, MOUNT_FILE } from "./places.ts";
import { EXAMPLE } from "./server.ts";
import { Variables } from "./variables.ts";
import { exists } from "./write-files.ts";
import { writePrivately } from "./write-privately.ts";

/** Writes the file that puts a whole pool inside an eve app, and any secrets that it reads. */
export async function initOneFile(pool: string, from: string | undefined): Promise<Outcome> {
  const existing = exists(MOUNT_FILE) ? MOUNT_FILE : mountFiles()[0];
  const replaces = from !== undefined && hasOnlyExample();
  const kept = existing && !replaces ? existing : undefined;
  if (kept && from !== undefined) throw inTheWay(kept);

  const imported = from === undefined ? undefined : importServices(readClientFile(from));
  const text = mountText({
    pool: pool === DEFAULT_POOL ? undefined : pool,
    mcpServers: imported?.services ?? EXAMPLE,
    tools: imported?.tools,
    encryptionKey: imported?.hasSignIn ? imported.variables.addEncryptionKey() : undefined,
  });
  const added = newVariables(imported?.variables ?? new Variables());
  const changes = [
    ...(kept ? [] : [{ path: MOUNT_FILE, text, replaces }]),
    ...(added.size > 0 ? [appEnvChange(added, MOUNT_FILE)] : []),
  ];
  const privacyNotes = writePrivately(changes, {
    // Even with no secret yet, since the user's first one will go there.
    envFiles: [APP_ENV_FILE],
    stateFolders: [APP_STATE],
    source: imported?.hasSecrets ? from : undefined,
  });
  return {
    written: changes.map(({ path }) => path),
    kept: kept ? [kept] : [],
    services: Object.keys(imported?.services ?? {}),
    unset: added.unset(),
    envFile: APP_ENV_FILE,
    notes: [
      ...(imported?.notes ?? []),
      ...(imported || kept ? [] : [`Put your services in place of "example" in ${MOUNT_FILE}.`]),
      ...privacyNotes,
    ],
    next: [`${await commandFor("eve")} dev`],
  };
}

/** Whether the app's pool is still the example that `init` wrote, so that nothing of it can be lost. */
export function hasOnlyExample(): boolean {
  return (
    mountFiles().join() === MOUNT_FILE &&
    readFileSync(MOUNT_FILE, "utf8") === mountText({ mcpServers: EXAMPLE })
  );
}

function mountText(options: object): string {
  const text = JSON.stringify(options, null, 2).replace(/^( +)"([a-z]\w*)":/gim, "$1$2:");
  return `import toolpool from "@toolpool/eve";\n\nexport default toolpool(${text});\n`;
}
