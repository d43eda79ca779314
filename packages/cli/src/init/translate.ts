import { homedir } from "node:os";
import { basename, sep } from "node:path";
import type { ClientFile } from "./client-file.ts";
import type { Variables } from "./variables.ts";

interface Place {
  /** The service and the key, after which a secret's variable is named. */
  readonly id: readonly string[];
  /** Whether a text may stay in the config. Any other moves to a variable. */
  readonly isPlain: (text: string) => boolean;
  /** The service's own `env`. `mcp-remote` fills in these names itself. */
  readonly ownEnv?: object;
  /** A shell's script, whose `$name`s are the shell's to fill in. */
  readonly isScript?: boolean;
}

export type Translate = (text: string, place: Place) => string;

const REFERENCE = /(\$\{[^{}]*\})/;
const NAMED_REFERENCE = /\$\{[A-Za-z_][\w.]*(?::[\w.~/][\w.~/-]*)?(?::-([^{}]*))?\}/g;
const FROM_ENVIRONMENT = /^\$\{(?:env:([A-Za-z_]\w*)|([A-Z_][A-Z0-9_]*))(?::-(.*))?\}$/s;
const FROM_ENVIRONMENT_IN_ANY_CASE = new RegExp(FROM_ENVIRONMENT, "is");
const ASKED_BY_EDITOR = /^\$\{(input|command|config|file|workspaceFolder):(.+)\}$/s;
const OPENCODE_REFERENCE = /(?<!\$)\{(?:env|file):[^{}]+\}/g;
// Only a word of its own in capitals, so that a password such as pa$SWORD stays as it is.
const LIKELY_VARIABLE = /(?<=^|[\s=:/,])\$[A-Z_][A-Z0-9_]*(?=$|[\s:/,&@])/g;
const ANY_VARIABLE = /\$[A-Za-z_]\w*|\$\{[a-z_]\w*\}/g;
// Such as ${user_config.key}, ${{ secrets.KEY }} or Windows' %APPDATA%.
const UNKNOWN_REFERENCE = /\$\{[^{}]*\}|\$\{\{|%[A-Z][A-Z_]{2,}%/;

/** Rewrites another client's strings for our config, with their secrets moved to `variables`. */
export function createTranslator(
  file: ClientFile,
  variables: Variables,
  note: (text: string) => void,
): Translate {
  const known = new Map(
    Object.entries({
      workspaceFolder: file.workspace,
      workspaceRoot: file.workspace,
      workspacePath: file.workspace,
      extensionPath: file.folder,
      CLAUDE_PLUGIN_ROOT: file.folder,
      workspaceFolderBasename: basename(file.workspace),
      userHome: homedir(),
      pathSeparator: sep,
      "/": sep,
    }).map(([name, value]) => [`\${${name}}`, value]),
  );

  function reference(text: string, place: Place, isSecret: boolean): string | undefined {
    const { ownEnv = {}, id } = place;
    const [, kind, key] = ASKED_BY_EDITOR.exec(text) ?? [];
    if (kind && key) {
      const input = file.inputs.find((one) => kind === "input" && one.id === key);
      return variables.add([kind, key], input?.default ?? "", input?.description);
    }
    const pattern = file.expandsLowerCase ? FROM_ENVIRONMENT_IN_ANY_CASE : FROM_ENVIRONMENT;
    const [, prefixed, bare, fallback] = pattern.exec(text) ?? [];
    if (bare && Object.hasOwn(ownEnv, bare))
      return fallback && isSecret ? undefined : escaped(text);
    const name = prefixed ?? bare;
    if (!name) return undefined;
    if (fallback && isSecret) return variables.addDefault(name, fallback, id);
    if (fallback === undefined) variables.expect(name);
    return fallback === undefined ? `\${${name}}` : `\${${name}:-${fallback}}`;
  }

  /** Spells each client's variables as VS Code does. */
  function inOneSpelling(text: string, { ownEnv = {}, isScript }: Place): string {
    const braced = text.replace(OPENCODE_REFERENCE, (found) => `$${found}`);
    if (isScript) return braced;
    return braced.replace(file.expandsDollars ? ANY_VARIABLE : LIKELY_VARIABLE, (found) => {
      const name = found.replace(/[${}]/g, "");
      const isOwn = !file.expandsDollars && Object.hasOwn(ownEnv, name);
      return isOwn || known.has(found) ? found : `\${env:${name}}`;
    });
  }

  return (original, place) => {
    const text = inOneSpelling(original, place).replace(
      new RegExp(REFERENCE, "g"),
      (found) => known.get(found) ?? found,
    );
    // A reference can stand for a word or for a folder.
    const isSecret = !["x", "/x"].some((standIn) => place.isPlain(filledIn(text, standIn)));
    const literal = (part: string) => (isSecret ? moved(part, place, variables) : escaped(part));
    let result = "";
    let unread = "";
    let pending = "";
    for (const part of text.split(REFERENCE)) {
      const translated = reference(part, place, isSecret);
      if (translated === undefined) [pending, unread] = [pending + part, unread + part];
      else [result, pending] = [result + literal(pending) + translated, ""];
    }
    if (!place.isScript && UNKNOWN_REFERENCE.test(unread)) {
      const [name, key] = place.id;
      note(
        `"${name}": ${key} has a placeholder that init cannot fill in, and kept as text. Replace it with its value, or with \${NAME}.`,
      );
    }
    return result + literal(pending);
  };
}

/** The text with each reference's default in its place, or else `standIn`. */
function filledIn(text: string, standIn: string): string {
  return text.replace(NAMED_REFERENCE, (_all, fallback?: string) => fallback || standIn);
}

/** A scheme and the spaces around a value stay readable in the config. */
function moved(text: string, { id }: Place, variables: Variables): string {
  const [lead = ""] = /^\s*(?:authorization:\s*)?(?:(?:bearer|basic) +)?/i.exec(text) ?? [];
  const value = text.slice(lead.length).trimEnd();
  if (/^[\s:/@=,]*$/.test(value)) return text;
  return lead + variables.add(id, value) + text.slice(lead.length + value.length);
}

export function escaped(text: string): string {
  return text.replaceAll("${", () => "$${");
}
