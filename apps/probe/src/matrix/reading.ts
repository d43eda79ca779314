// The model reads a result as text, in whatever form a set-up gives it.

const QUOTED_LENGTH = 200;

/** Whether a value is in a text, and not only as a part of a longer number. */
export function shows(text: string, value: string): boolean {
  return new RegExp(`(?<!\\d)${RegExp.escape(value)}(?!\\d)`).test(text);
}

/** Gives the values as an answer, if the model has been shown every one. */
export function readOff(text: string, values: readonly string[]): string {
  const missing = values.find((value) => !shows(text, value));
  if (missing === undefined) return values.join(", ");
  throw new Error(`${missing} is not in ${text.slice(0, QUOTED_LENGTH)}`);
}

/** The id of a result that a pool has stored. */
export function resultIdIn(text: string): string | undefined {
  return /\bresultId\W+([\w-]+)/.exec(text)?.[1];
}

export function nextOffsetIn(text: string): number | undefined {
  const offset = /\bnextOffset\W+(\d+)/.exec(text)?.[1];
  return offset === undefined ? undefined : Number(offset);
}

/** The path of a result that `offloadContent` has saved. */
export function savedFileIn(text: string): string | undefined {
  return /was saved to (\S+)\.$/m.exec(text)?.[1];
}

/** A page without its envelope or its last line, since a value may run on into the next page. */
export function contentOf(page: string): string {
  const slice = /^\{"text":("(?:[^"\\]|\\.)*")/s.exec(page)?.[1];
  return slice === undefined
    ? page.replace(/\n\W*nextOffset\W+\d+\W*$/, "")
    : (JSON.parse(slice) as string);
}
