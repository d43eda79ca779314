import { splitWords } from "./command-line.ts";
import { isPlainPath, isPlainSetting, isPlainUrl, isSecretName, looksRandom } from "./secrets.ts";

/** An argument, as a part that is always readable and a value that may be a secret. */
export interface Argument {
  /** Such as `--token=`, `-p`, or all of a flag. */
  readonly lead: string;
  readonly value: string;
  /** The flag or the variable that the value is for. */
  readonly name: string;
  /** Whether it is a shell's script. */
  readonly isScript?: boolean;
  /** Takes the value, with its references filled in. */
  readonly isPlain: (value: string) => boolean;
}

const oneOf = (words: string) => new RegExp(`^(?:${words.trim().split(/\s+/).join("|")})$`);

/** Programs whose first operand names another program, and their subcommands. */
const LAUNCHER = oneOf(`npx pnpx bunx npm pnpm yarn bun deno node tsx uvx uv pipx poetry py
  python[\\d.]* java go cargo dotnet dnx docker podman cmd wsl env`);
const LAUNCHER_STEP = oneOf("run exec dlx x tool compose /c");
const LAUNCHER_SWITCH = oneOf("-[yqitAm] -it -jar -- --(?:yes|quiet|silent|rm|init|interactive)");
const LAUNCHER_OPTION = oneOf(`-[pevw] --(?:package|from|with|python|directory|project|env|env-file
  publish|volume|mount|name|network|platform|pull|workdir)`);
const SHELL = oneOf("(?:ba|z|da)?sh");

// With one dash, `-port` cannot be told from the password "ort", so only these are flags.
const FLAG = oneOf(`-- --[a-z][a-zA-Z\\d]*(?:[._-][a-zA-Z\\d]+)* -[a-zA-Z]
  -(?:it|[il]c|jar|cp|classpath|port|host|config|transport|stdio|password|token)`);
/** A password can start with a dash. */
const TAKES_ANYTHING = /(?:pass|password|pwd?|secret|token|key|^-p)$/i;
const ENV_FLAG = oneOf("-e --env");
const USER_FLAG = /^(?:-[uU]|--user|--login)/;
/** Flags whose values are words, hosts and lists of them. */
const WORD_FLAG =
  /^-h$|(?:^|[-_])(?:transport|mode|level|format|host|hostname|region|browser|toolsets?|tools|features|caps|dir|directory|root|timezone|verbose|debug)$/;
const WORDS = /^(?:[a-zA-Z][a-z]*|\d{1,3})(?:[ ,./_-](?:[a-zA-Z][a-z]*|\d{1,3}))*$/;
const COMMON_WORD = oneOf("run start serve server mcp mcp-server stdio http sse localhost \\.\\.?");
const PROGRAM = /^@?\w[\w./[\],-]*(?:(?:@|==)[\w.^~-]+|:[\w.-]+)?$/;
const SCOPED_PACKAGE = /^@[a-z][a-z\d-]*\/[a-z][a-z\d.-]*(?:@[\w.^~-]+)?$/;
const FILE = /^[\w./\\-]+\.(?:[cm]?[jt]s|py|rb|sh|jar|dll|exe|jsonc?|ya?ml|toml|db|sqlite3?|env)$/;
const PORTS = /^(?:[\d.]+:)?\d{1,5}:\d{1,5}$/;
const VARIABLE = /^[A-Z][A-Z\d_]*$/;

/** Where an argument stands in a command line. */
interface Position {
  /** The program that reads it. Empty if that cannot be told. */
  readonly program: string;
  /** The flag that it follows, or that it starts with. */
  readonly flag: string;
  /** Whether the line names a user. */
  readonly hasUser: boolean;
}

/**
 * Takes a program's arguments apart. A value counts as a secret unless its place or its form shows
 * that it is none, so a flag that nobody has heard of is safe.
 *
 * These are plain: a flag, a path, a small number, a plain URL, a file's name, the package, image
 * or script of a runner such as `npx`, `uvx` or `docker`, a common word such as `stdio`, and the
 * words after a flag such as `--transport`. So `-p 8080` stays, and `-phunter2` and the number in
 * `-u me -p 1234` move. A `sh -c` script stays only if all of its words would.
 *
 * @example readArguments("npx", ["-p", "db", "db", "-p", "x"]) // Only "x" is not plain.
 */
export function readArguments(command: string, args: readonly string[]): Argument[] {
  const hasUser = args.some((arg) => USER_FLAG.test(arg));
  let next: Position = { program: nameOf(command), flag: "", hasUser };
  return args.map((arg) => {
    const at = next;
    const { program, flag } = at;
    const isLaunching = LAUNCHER.test(program);
    next = { ...at, flag: "" };
    if (SHELL.test(program) && /^-\w*c$/.test(flag)) {
      return { lead: "", value: arg, name: flag, isPlain: isPlainLine, isScript: true };
    }
    if (arg.startsWith("-") && TAKES_ANYTHING.test(flag)) {
      // It may have been a flag after all.
      if (isSecretName(arg)) next = { ...at, flag: "secret" };
      return valueAt(at, arg);
    }
    if (isFlag(arg)) {
      if (!(isLaunching && LAUNCHER_SWITCH.test(arg))) next = { ...at, flag: arg };
      return readable(arg);
    }
    if (arg.startsWith("-")) return flagWithValue(at, arg);
    const isAssignment = program === "env" && arg.includes("=");
    if (!isLaunching || LAUNCHER_OPTION.test(flag) || isAssignment) return valueAt(at, arg);
    if (!flag && LAUNCHER_STEP.test(arg)) return readable(arg);
    // After an unknown flag, this is its value or the program, and neither can be relied on.
    next = { ...next, program: flag ? "" : nameOf(arg) };
    return flag ? valueAt(at, arg) : { lead: "", value: arg, name: "arg", isPlain: isPlainProgram };
  });
}

function isFlag(text: string): boolean {
  return FLAG.test(text) && !looksRandom(text);
}

function readable(arg: string): Argument {
  return { lead: arg, value: "", name: "arg", isPlain: () => true };
}

/** `--port=80` or `-p80`. */
function flagWithValue(at: Position, arg: string): Argument {
  const [named = ""] = arg.split("=", 1);
  if (isFlag(named)) return valueAt({ ...at, flag: named }, arg, `${named}=`);
  const flag = /^-[a-zA-Z]/.exec(arg)?.[0] ?? "";
  const argument = valueAt({ ...at, program: "", flag }, arg, flag);
  return { ...argument, isPlain: (value) => /^\d+$/.test(value) && argument.isPlain(value) };
}

function valueAt({ program, flag, hasUser }: Position, arg: string, lead = ""): Argument {
  const rest = arg.slice(lead.length);
  const after = (key: string, name: string, isPlain: Argument["isPlain"]): Argument => ({
    lead: lead + key,
    value: rest.slice(key.length),
    name: name || "arg",
    isPlain,
  });
  const [assignment, variable = ""] = /^([A-Za-z_]\w*)=(?=[^=])/.exec(rest) ?? [];
  if (assignment && (ENV_FLAG.test(flag) || (program === "env" && !flag))) {
    return after(assignment, variable, (value) => isPlainSetting(value, variable));
  }
  const [header] = /^[A-Z][a-z]*(?:-[A-Za-z]+)*: */.exec(rest) ?? [];
  if (header && /^(?:-H|--headers?)$/.test(flag)) return after(header, header, () => false);
  if (LAUNCHER.test(program) && LAUNCHER_OPTION.test(flag)) {
    return after("", flag, (value) => isPlainLauncherValue(value, flag));
  }
  // Beside a user, even a number after -p is no port. The name tells the server to redact it.
  const name = hasUser && /^-[pP]$/.test(flag) ? "password" : flag;
  return after("", name, (value) => isPlainValue(value, name));
}

/** For a `command`, or a shell's script: whether every word of it is plain. */
export function isPlainLine(line: string): boolean {
  if (isPlainPath(line) && /[/\\]\S*$/.test(line)) return true;
  return line.split(/&&|\|\|?|[;\n]/).every((part) => {
    // What a shell fills in is not in the file.
    const [command, ...args] = splitWords(part.replace(/(?<=^|[\s"=])\$[A-Z_]+\b/g, "/x"));
    if (command === undefined) return true;
    const isPlain = (argument: Argument) => argument.isPlain(argument.value);
    return isPlainProgram(command) && readArguments(command, args).every(isPlain);
  });
}

function nameOf(command: string): string {
  return (command.split(/[/\\]/).at(-1) ?? "").replace(/\.(?:exe|cmd)$/i, "");
}

function isPlainProgram(text: string): boolean {
  return (PROGRAM.test(text) && !looksRandom(text)) || isPlainValue(text, "");
}

function isPlainLauncherValue(text: string, flag: string): boolean {
  if (ENV_FLAG.test(flag)) return VARIABLE.test(text) && !looksRandom(text);
  const isPart = (part: string) => isPlainPath(part) || WORDS.test(part);
  const isMount = /^(?:-v|--volume|--mount)$/.test(flag) && text.split(/[:,=]/).every(isPart);
  return isMount || PORTS.test(text) || isPlainProgram(text);
}

function isPlainValue(text: string, flag: string): boolean {
  if (isSecretName(flag)) return isPlainSetting(text, flag);
  if (isPlainSetting(text, flag) || isPlainUrl(text)) return true;
  if (looksRandom(text)) return false;
  if (WORD_FLAG.test(flag) && WORDS.test(text)) return true;
  return [COMMON_WORD, SCOPED_PACKAGE, FILE].some((form) => form.test(text));
}
