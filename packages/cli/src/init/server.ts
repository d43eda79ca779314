import { DEFAULT_AGENT } from "@internal/helpers";
import { ENV_FILE, OPERATOR_TOKEN, readEnvFile } from "../env-file.ts";
import { CONFIG_FILES } from "../find-config.ts";
import { createToken, type TokenHashes, withHash } from "../token.ts";
import { appDependencies, isEveApp, mountFiles } from "./app.ts";
import { appEnvChange } from "./app-env.ts";
import { readClientFile } from "./client-file.ts";
import { commandFor } from "./commands.ts";
import { CONNECTION_FILE, eveFiles, TOOLS_FILE } from "./eve-files.ts";
import { type Imported, importServices } from "./import-services.ts";
import { inTheWay, type Outcome } from "./outcome.ts";
import { APP_ENV_FILE, APP_STATE, SERVER_STATE } from "./places.ts";
import { Variables } from "./variables.ts";
import { type Change, exists } from "./write-files.ts";
import { writePrivately } from "./write-privately.ts";

/** A pool needs a service, and `init` starts no program that the user did not choose. */
export const EXAMPLE = { example: { url: "https://mcp.example.com/mcp", disabled: true } };

/** Writes whichever of a server's config and the eve files this folder lacks. */
export async function initServer(pool: string, from: string | undefined): Promise<Outcome> {
  const imported = from === undefined ? undefined : importFrom(from);
  const notes = [...(imported?.notes ?? [])];
  const existingConfig = CONFIG_FILES.find(exists);
  const config = existingConfig ?? CONFIG_FILES[0];
  const { token, tokenSha256 } = createToken();

  const ownToken = existingConfig ? undefined : readEnvFile(ENV_FILE)[OPERATOR_TOKEN];
  const operator = ownToken ? withHash(ownToken) : createToken();

  const variables = imported?.variables ?? new Variables();
  const encryptionKey = variables.addEncryptionKey();
  const hashes = { agent: tokenSha256, operator: operator.tokenSha256 };
  const files = { [config]: configText(pool, hashes, encryptionKey, imported) };
  const additions: Change[] = [];
  if (!existingConfig) {
    if (exists(ENV_FILE) && !ownToken) {
      additions.push(
        appEnvChange(new Variables().addOperatorToken(operator.token), "toolpool", ENV_FILE),
      );
    } else {
      files[ENV_FILE] = variables.addOperatorToken(operator.token).toEnvFile();
    }
    notes.push(
      exists(ENV_FILE)
        ? `Before a service has "signIn", set TOOLPOOL_ENCRYPTION_KEY in ${ENV_FILE} to the output of: node -p 'crypto.randomBytes(32).toString("hex")'`
        : `${ENV_FILE} holds the encryption key, an operator's token and the services' secrets.`,
    );
  }
  if (imported?.hasSignIn)
    notes.push('The agent must say who is asking. In an eve app, that is "asUser: true".');
  if (!imported && !existingConfig) {
    notes.push(`Put your services in place of "example" in ${config}.`);
  }
  const isApp = isEveApp();
  const [mount] = isApp ? mountFiles() : [];
  if (mount) {
    notes.push(`Once ${config} has its services, ${mount} needs only: pool: "${pool}".`);
  } else if (isApp) {
    Object.assign(files, eveFiles(pool, imported?.hasSignIn ?? false));
    if (exists(CONNECTION_FILE)) {
      notes.push(
        `To spend fewer tokens, replace ${CONNECTION_FILE} with poolTools in ${TOOLS_FILE}.`,
      );
    }
    if (existingConfig) notes.push(`The eve files need a pool "${pool}" in ${config}.`);
    if (!appDependencies().includes("@toolpool/connections")) {
      notes.push("Install @toolpool/connections, @toolpool/approval and @toolpool/discovery.");
    }
  }

  const kept = Object.keys(files).filter(exists);
  const changes = Object.entries(files)
    .filter(([path]) => !kept.includes(path))
    .map(([path, text]): Change => ({ path, text, isSecret: path === ENV_FILE }))
    .concat(additions);
  const privacyNotes = writePrivately(changes, {
    // The user puts the agent's token in the app's file.
    envFiles: isApp ? [ENV_FILE, APP_ENV_FILE] : [ENV_FILE],
    stateFolders: isApp ? [SERVER_STATE, APP_STATE] : [SERVER_STATE],
    source: imported?.hasSecrets ? from : undefined,
  });
  const toolpool = await commandFor("toolpool");
  return {
    written: changes.map(({ path }) => path),
    kept,
    services: Object.keys(imported?.services ?? {}),
    unset: variables.unset(),
    envFile: ENV_FILE,
    notes: [...notes, ...privacyNotes],
    token: existingConfig ? undefined : token,
    next: ["doctor", "serve"].map((command) => `${toolpool} ${command} --config ${config}`),
  };
}

function importFrom(file: string): Imported {
  const imported = importServices(readClientFile(file));
  const found = [...CONFIG_FILES, ...(imported.variables.size ? [ENV_FILE] : [])].find(exists);
  if (found) throw inTheWay(found);
  return imported;
}

function configText(
  pool: string,
  hashes: TokenHashes,
  encryptionKey: string,
  imported: Imported | undefined,
): string {
  const mcpServers = imported?.services ?? EXAMPLE;
  const servers = Object.keys(mcpServers);
  const users = imported?.hasSignIn || undefined;
  const config = {
    version: 1,
    encryptionKey,
    mcpServers,
    pools: { [pool]: { servers, agents: [DEFAULT_AGENT], tools: imported?.tools } },
    agents: { [DEFAULT_AGENT]: { tokenSha256: [hashes.agent], users } },
    operators: { tokenSha256: [hashes.operator] },
  };
  return `${JSON.stringify(config, null, 2)}\n`;
}
