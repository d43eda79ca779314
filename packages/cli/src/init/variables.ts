import { randomBytes } from "node:crypto";
import { parseEnv } from "node:util";
import { CommandError } from "../command-error.ts";
import { OPERATOR_TOKEN } from "../env-file.ts";
import { plain } from "../output.ts";

interface Variable {
  readonly name: string;
  readonly value: string;
  readonly about: string;
}

/** The variables that an imported config reads, and the env file that holds them. */
export class Variables {
  readonly #byName = new Map<string, Variable>();
  readonly #namesById = new Map<string, string>();

  get size(): number {
    return this.#byName.size;
  }

  /** Gives a reference to a variable of our own naming: the same one for the same `id`. */
  add(id: readonly string[], value: string, about = ""): string {
    const key = JSON.stringify([id, value]);
    const name = this.#namesById.get(key) ?? this.#freeName(id);
    this.#namesById.set(key, name);
    this.#byName.set(name, { name, value, about });
    return `\${${name}}`;
  }

  /** For `${NAME:-value}`. The env file gives the default, since the environment wins over it. */
  addDefault(name: string, value: string, id: readonly string[]): string {
    const earlier = this.#byName.get(name)?.value;
    if (earlier && earlier !== value) return this.add(id, value);
    this.set(name, value);
    return `\${${name}}`;
  }

  /** Gives a reference to a new random key, with which the server encrypts grants. */
  addEncryptionKey(): string {
    const about = "Encrypts people's sign-ins. If it is lost, they must sign in again.";
    return this.add(["encryption-key"], randomBytes(32).toString("hex"), about);
  }

  addOperatorToken(value: string): this {
    return this.set(OPERATOR_TOKEN, value, 'For "toolpool status". Give it to no agent.');
  }

  /** Adds a variable under its own name. */
  set(name: string, value: string, about = ""): this {
    this.#byName.set(name, { name, value, about });
    return this;
  }

  values(): string[] {
    return Array.from(this.#byName.values(), ({ value }) => value).filter(Boolean);
  }

  /** Notes a variable that the imported file already read from the environment. */
  expect(name: string): void {
    if (!this.#byName.has(name)) this.set(name, "");
  }

  /** Those that have a value neither here nor in the environment. */
  unset(): string[] {
    return [...this.#byName.values()]
      .filter(({ name, value }) => !value && !process.env[name])
      .map(({ name }) => name);
  }

  filter(keep: (variable: Variable) => boolean): Variables {
    const kept = new Variables();
    for (const one of this.#byName.values().filter(keep)) kept.#byName.set(one.name, one);
    return kept;
  }

  toEnvFile(reader = "Read with the config beside it"): string {
    const lines = [...this.#byName.values()].flatMap((variable) => [
      ...(variable.about ? [`# ${plain(variable.about)}`] : []),
      assignment(variable),
    ]);
    return [`# ${reader}. Keep it out of git.`, ...lines, ""].join("\n");
  }

  #freeName(id: readonly string[]): string {
    // The prefix keeps a shell's own GITHUB_TOKEN or PATH from taking a variable's place.
    const words = id.map(
      (part) =>
        part
          .toUpperCase()
          .match(/[A-Z0-9]+/g)
          ?.join("_") ?? "X",
    );
    const stem = ["TOOLPOOL", ...words].join("_");
    let name = stem;
    for (let count = 2; this.#byName.has(name); count += 1) name = `${stem}_${count}`;
    return name;
  }
}

/** The format has no escapes, so take whichever quotes give the value back. */
function assignment({ name, value }: Variable): string {
  const line = ["", "'", '"', "`"]
    .map((quote) => `${name}=${quote}${value}${quote}`)
    .find((line) => parseEnv(`${line}\n`)[name] === value && /^\w+=(?:[\w./-]*$|['"`])/.test(line));
  if (line) return line;
  throw new CommandError(
    `An env file cannot hold the value of ${name}. In the imported file, write \${env:${name}} in its place, and set that variable.`,
  );
}
