import { stripVTControlCharacters } from "node:util";

export interface OutputOptions {
  readonly json?: boolean;
}

// What moves the cursor, starts an escape sequence or reorders a line.
const CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Prints a command's result on stdout, as JSON or as lines of plain text. */
export function report(result: object, lines: readonly string[], { json }: OutputOptions): void {
  console.log(json ? toJson(result) : lines.map(plain).join("\n"));
}

/** One line that a terminal shows as it is. */
export function plain(text: string): string {
  return stripVTControlCharacters(text).replace(CONTROLS, " ").trimEnd();
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Text of many lines, with each character that a terminal would obey written as JSON writes it. */
export function escaped(text: string): string {
  return text.replace(CONTROLS, (control, at: number) =>
    control === "\n" || control === "\t" || text.startsWith("\r\n", at)
      ? control
      : `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function toJson(value: object): string {
  return escaped(JSON.stringify(value, null, 2));
}
