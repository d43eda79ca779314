import { homedir } from "node:os";
import { resolve } from "node:path";
import { CommandError } from "../command-error.ts";
import { type Entry, entrySchema } from "./client-entry.ts";
import type { ClientFile } from "./client-file.ts";
import { needsShell, splitCommand } from "./command-line.ts";
import { importSignIn } from "./import-sign-in.ts";
import { looksSecret, mayBeSecret } from "./secrets.ts";
import { createTranslator, type Translate } from "./translate.ts";
import { Variables } from "./variables.ts";

const LOCAL_KEYS = ["command", "args", "env", "envFile", "cwd"] as const;
const REMOTE_KEYS = ["url", "serverUrl", "httpUrl", "headers"] as const;

export interface Imported {
  readonly services: Record<string, object>;
  /** The other client's tool filters, as a pool's. */
  readonly tools?: { readonly allow?: string[]; readonly block?: string[] };
  /** Whether any service has `signIn`. */
  readonly hasSignIn: boolean;
  readonly variables: Variables;
  /** What was changed or left out. These name keys, and never quote a value. */
  readonly notes: string[];
}

export function importServices(file: ClientFile): Imported {
  const variables = new Variables();
  const notes = [...file.notes];
  const translate = createTranslator(file, variables, (note) => notes.push(note));
  const entries = new Map<string, Entry>();
  const signIns = new Map<string, object>();

  for (const [original, entry] of Object.entries(file.servers)) {
    if (!entry.command && !urlOf(entry)) {
      notes.push(`"${original}" was left out: it has neither "command" nor "url".`);
      continue;
    }
    // With a space in the service's name, each of its tools would get a hash suffix.
    const hyphenated = original.trim().replace(/\s+/g, "-");
    const isTaken = Object.hasOwn(file.servers, hyphenated) || entries.has(hyphenated);
    const name = isTaken ? original : hyphenated;
    if (name !== original) notes.push(`"${original}" is now "${name}".`);
    // A service has one credential, and a header is the one that the other client would send.
    const hasToken = Object.keys(entry.headers ?? {}).some((key) => /^authorization$/i.test(key));
    const oauth = urlOf(entry) && !hasToken ? importSignIn(name, entry, translate) : undefined;
    if (oauth) signIns.set(name, oauth.signIn);
    const unknown = Object.keys(entry)
      .filter((key) => !Object.hasOwn(entrySchema.shape, key) && key !== oauth?.key)
      .concat(oauth?.leftOut ?? [], keysOfTheOtherKind(entry));
    if (unknown.length > 0) notes.push(`"${name}": not imported: ${unknown.join(", ")}.`);
    notes.push(...flawsOf(entry).map((flaw) => `"${name}": ${flaw}`));
    entries.set(name, splitCommand(entry));
  }
  if (entries.size === 0) {
    throw new CommandError('No server in that file has a "command" or a "url". Give another file.');
  }

  const services = [...entries].map(([name, entry]) => {
    const { description, reads, writes } = entry;
    const url = urlOf(entry);
    const service = url
      ? { ...remoteService(name, url, entry, translate), signIn: signIns.get(name) }
      : localService(name, entry, translate, file);
    return [name, { ...service, description, reads, writes, disabled: isOff(entry) || undefined }];
  });
  const hasSignIn = signIns.size > 0;
  if (hasSignIn) {
    notes.push(
      `Each person signs in to ${[...signIns.keys()].join(", ")} as themselves. For one shared account, write "per": "pool" and run toolpool login.`,
    );
  }
  return {
    services: Object.fromEntries(services),
    tools: filters(entries),
    hasSignIn,
    variables,
    notes: [...new Set(notes)],
  };
}

function urlOf({ type, command, url, serverUrl, httpUrl }: Entry): string | undefined {
  if (command && /^(?:stdio|local)$/i.test(type ?? "")) return undefined;
  return httpUrl || url || serverUrl;
}

/** A service is either remote or local, and has no use for the other kind's settings. */
function keysOfTheOtherKind(entry: Entry): string[] {
  const keys = urlOf(entry) ? LOCAL_KEYS : REMOTE_KEYS;
  return keys.filter((key) => Object.keys(entry[key] ?? {}).length > 0);
}

/** What is imported as it stands, and will not work so. */
function flawsOf(entry: Entry): string[] {
  const url = urlOf(entry);
  if (url) {
    const isUsable = /^\s*(?:https?:|[${])/i.test(url);
    return isUsable ? [] : ["its url does not start with http:// or https://. Correct it."];
  }
  return needsShell(entry.command ?? "")
    ? ['its command needs a shell. Write "command": "sh", and "args": ["-c", "<the line>"].']
    : [];
}

function withHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, homedir);
}

function isOff({ disabled, enabled }: Entry): boolean {
  return disabled === true || enabled === false;
}

function remoteService(name: string, url: string, entry: Entry, translate: Translate): object {
  return {
    type: entry.type?.toLowerCase() === "sse" ? "sse" : undefined,
    url: translate(url, { id: [name, "url"], isSecret: looksSecret }),
    headers: settings(name, entry.headers, translate),
  };
}

function localService(
  name: string,
  entry: Entry,
  translate: Translate,
  { workspace, folder }: ClientFile,
): object {
  const { command = "", args, env: ownEnv, envFile, cwd } = entry;
  const path = (key: string, text: string) => {
    const translated = translate(text, { id: [name, key], isSecret: () => false });
    if (translated.startsWith("${")) return translated;
    return resolve(folder, withHome(translated));
  };
  return {
    command: withHome(translate(command, { id: [name, "command"], isSecret: looksSecret })),
    args: args?.map((arg, index) => {
      const flag = arg.startsWith("--") ? undefined : args[index - 1]?.match(/^-[\w-]+$/)?.[0];
      const isSecret = (text: string) => looksSecret(text, flag);
      const isScript = /(?:^|[/\\])(?:ba|z|da)?sh$/.test(command) && /^-\w*c$/.test(flag ?? "");
      return translate(arg, { id: [name, flag ?? "arg"], isSecret, ownEnv, isScript });
    }),
    env: settings(name, ownEnv, translate),
    envFile: envFile && path("envFile", envFile),
    // An editor starts a server in its workspace.
    cwd: cwd || workspace !== process.cwd() ? path("cwd", cwd || ".") : undefined,
  };
}

function settings(name: string, values: Entry["env"], translate: Translate): object | undefined {
  const translated = Object.entries(values ?? {}).flatMap(([key, value]) => {
    const isSecret = (text: string) => mayBeSecret(text, key);
    return value === null ? [] : [[key, translate(value, { id: [name, key], isSecret })]];
  });
  return translated.length > 0 ? Object.fromEntries(translated) : undefined;
}

function filters(entries: ReadonlyMap<string, Entry>): Imported["tools"] {
  const patterns = (toolsOf: (entry: Entry) => string[]) =>
    [...entries].flatMap(([name, entry]) => toolsOf(entry).map((tool) => `${name}__${tool}`));
  const block = patterns((entry) => [entry.disabledTools ?? [], entry.excludeTools ?? []].flat());
  const hasAllowList = [...entries.values()].some(({ includeTools }) => includeTools);
  if (block.length === 0 && !hasAllowList) return undefined;
  return {
    allow: hasAllowList ? patterns(({ includeTools = ["*"] }) => includeTools) : undefined,
    block: block.length > 0 ? block : undefined,
  };
}
