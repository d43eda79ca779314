export const MAX_NAME = 100;
// Line breaks, direction marks and other characters that would change what the reader sees.
const UNSEEN = /[\p{C}\p{Zl}\p{Zp}]/gu;

/** A part of the prompt, and whether it leaves anything out. */
export interface Shown {
  readonly text: string;
  readonly isCut: boolean;
  readonly isMasked?: boolean;
}

/** A name that the model wrote. One with spaces or signs is quoted, so it cannot pass as prose. */
export function showName(name: string, isPlain = /^[\w-]+$/): Shown {
  const start = name.slice(0, MAX_NAME + 1);
  return clip(isPlain.test(start) ? start : escapeUnseen(JSON.stringify(start)), MAX_NAME);
}

/** A tool's name may be an address, such as `crm.get_customer`. */
export function showToolName(name: string): Shown {
  return showName(name, /^[\w.-]+$/);
}

export function escapeUnseen(text: string): string {
  return text.replace(UNSEEN, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}

export function clip(text: string, max: number, isCut = false): Shown {
  if (text.length <= max) return { text, isCut };
  return { text: `${text.slice(0, max - 1).toWellFormed()}…`, isCut: true };
}
