import { homedir } from "node:os";
import { resolve } from "node:path";
import { CommandError } from "../command-error.ts";
import { isPlainLine, readArguments } from "./arguments.ts";
import { type Entry, entrySchema } from "./client-entry.ts";
import type { ClientFile, ClientServer } from "./client-file.ts";
import { needsShell, splitCommand } from "./command-line.ts";
import { withoutSecrets } from "./description.ts";
import { importSignIn } from "./import-sign-in.ts";
import { isCarried } from "./restrictions/keys.ts";
import type { Restrictions } from "./restrictions/rules.ts";
import { isPlainSetting, isPlainUrl } from "./secrets.ts";
import { createTranslator, escaped, type Translate } from "./translate.ts";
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
  /** Whether values of the file itself were taken for secrets. */
  readonly hasSecrets: boolean;
  /** What was changed or left out. These name keys, and never quote a value. */
  readonly notes: string[];
}

export function importServices(file: ClientFile): Imported {
  const variables = new Variables();
  const notes = [...file.notes];
  const translate = createTranslator(file, variables, (note) => notes.push(note));
  const entries = new Map<string, ClientServer>();
  const signIns = new Map<string, object>();

  for (const [original, { entry, restrictions }] of Object.entries(file.servers)) {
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
      .filter((key) => !isCarried(key, entry[key]))
      .concat(oauth?.leftOut ?? [], keysOfTheOtherKind(entry));
    if (unknown.length > 0) notes.push(`"${name}": not imported: ${unknown.join(", ")}.`);
    notes.push(...flawsOf(entry).map((flaw) => `"${name}": ${flaw}`));
    if (!isOff(entry)) notes.push(...summaryOf(restrictions).map((line) => `"${name}" ${line}`));
    entries.set(name, { entry: splitCommand(entry), restrictions });
  }
  if (entries.size === 0) {
    throw new CommandError('No server in that file has a "command" or a "url". Give another file.');
  }

  for (const name of entries.keys()) refuseAmbiguous(name, entries);

  const services = [...entries].map(([name, { entry, restrictions }]) => {
    const { reads } = entry;
    // The agent asks before each write.
    const writes =
      restrictions.ask.length > 0 ? [...(entry.writes ?? []), ...restrictions.ask] : entry.writes;
    const disabled = restrictions.whyOff ? true : undefined;
    const url = urlOf(entry);
    const service = url
      ? { ...remoteService(name, url, entry, translate), signIn: signIns.get(name) }
      : localService(name, entry, translate, file);
    return { name, service, description: entry.description, rest: { reads, writes, disabled } };
  });
  // Only now are all the file's secrets known, and a description may quote another service's.
  const secrets = variables.values();
  let hasSecrets = secrets.length > 0;
  const described = services.map(({ name, service, description: original, rest }) => {
    const description = original && withoutSecrets(original, secrets);
    if (description !== original) {
      hasSecrets = true;
      notes.push(`"${name}": what may be a secret was removed from its description.`);
    }
    // Escaped, since the pool would fill in a ${NAME} and show its value to the model.
    return [name, { ...service, description: description && escaped(description), ...rest }];
  });
  const hasSignIn = signIns.size > 0;
  if (hasSignIn) {
    notes.push(
      `Each person signs in to ${[...signIns.keys()].join(", ")} as themselves. "per": "pool" would give all of them one shared account.`,
    );
  }
  return {
    services: Object.fromEntries(described),
    tools: filters(entries),
    hasSignIn,
    variables,
    hasSecrets,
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
    url: translate(url, { id: [name, "url"], isPlain: isPlainUrl }),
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
    const translated = translate(text, { id: [name, key], isPlain: () => true });
    if (translated.startsWith("${")) return translated;
    return resolve(folder, withHome(translated));
  };
  return {
    command: withHome(translate(command, { id: [name, "command"], isPlain: isPlainLine })),
    args:
      args &&
      readArguments(command, args).map(
        ({ lead, value, name: key, isPlain, isScript }) =>
          lead + translate(value, { id: [name, key], isPlain, ownEnv, isScript }),
      ),
    env: settings(name, ownEnv, translate),
    envFile: envFile && path("envFile", envFile),
    // An editor starts a server in its workspace.
    cwd: cwd || workspace !== process.cwd() ? path("cwd", cwd || ".") : undefined,
  };
}

function settings(name: string, values: Entry["env"], translate: Translate): object | undefined {
  const translated = Object.entries(values ?? {}).flatMap(([key, value]) => {
    const isPlain = (text: string) => isPlainSetting(text, key);
    return value === null ? [] : [[key, translate(value, { id: [name, key], isPlain })]];
  });
  return translated.length > 0 ? Object.fromEntries(translated) : undefined;
}

function summaryOf({ whyOff, allow, block, ask }: Restrictions): string[] {
  if (whyOff) return [`is disabled: ${whyOff}`];
  return [
    ...(allow ? [`offers only ${allow.join(", ")}.`] : []),
    ...(block.length > 0 ? [`keeps off ${block.join(", ")}.`] : []),
    ...(ask.length > 0
      ? [`counts ${ask.join(", ")} among its writes, so the agent asks first.`]
      : []),
  ];
}

/** `crm__*` in the pool's allow list would let all of `crm__admin`'s tools through. */
function refuseAmbiguous(name: string, entries: ReadonlyMap<string, ClientServer>): void {
  if (!entries.get(name)?.restrictions.allow) return;
  const other = entries.keys().find((one) => one !== name && `${name}__`.startsWith(`${one}__`));
  if (other === undefined) return;
  throw new CommandError(
    `A pool's filter cannot tell the tools of "${name}" from those of "${other}". Rename one of the two in that file.`,
  );
}

function filters(entries: ReadonlyMap<string, ClientServer>): Imported["tools"] {
  const patterns = (toolsOf: (restrictions: Restrictions) => readonly string[]) =>
    [...entries].flatMap(([name, { restrictions }]) =>
      // A pattern has no escapes.
      toolsOf(restrictions).map((tool) => `${name.replace(/[*[\]{}!]/g, "?")}__${tool}`),
    );
  const block = patterns((restrictions) => restrictions.block);
  const hasAllowList = entries.values().some(({ restrictions }) => restrictions.allow);
  if (block.length === 0 && !hasAllowList) return undefined;
  return {
    allow: hasAllowList ? patterns(({ allow = ["*"] }) => allow) : undefined,
    block: block.length > 0 ? block : undefined,
  };
}
