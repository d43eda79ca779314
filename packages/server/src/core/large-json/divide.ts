import { MAX_JSON_DEPTH } from "../limits.ts";
import { endOfBareValue, endOfString, notJson, QUOTE, SPACE } from "./tokens.ts";

/** A list or an object in JSON text, from its opening bracket at `start` to its closing one at `end`. */
export interface Container {
  readonly isList: boolean;
  readonly start: number;
  readonly end: number;
  /** How many members it has, and how many levels it nests. */
  readonly size: number;
  readonly depth: number;
  /** All that stands between its brackets, less the commas between one part and the next. */
  readonly parts: readonly Part[];
}

/** Either a run of small members, or one member whose value is `large`. */
export interface Part {
  readonly start: number;
  readonly end: number;
  readonly large?: Container;
}

export interface Division {
  /** The whole text, as if it stood in a list's brackets. */
  readonly root: Container;
  readonly hasSpacing: boolean;
}

// This much is parsed in under a millisecond, and its objects are collected while they are young.
export const PART_LENGTH = 32 * 1024;
const [COMMA, COLON, TAB, NEWLINE, RETURN] = [0x2c, 0x3a, 0x09, 0x0a, 0x0d];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];
// What may come next, as bits.
const [A_VALUE, A_KEY, A_COLON, A_COMMA, AN_END] = [1, 2, 4, 8, 16];

/** A container whose end has not been found yet. */
class OpenContainer {
  readonly start: number;
  readonly isList: boolean;
  depth = 1;
  /** The value of the member being read, if that is a large container. */
  large: Container | undefined;
  size = 0;
  readonly parts: Part[] = [];
  #partStart: number;
  #memberStart: number;

  constructor(start: number, isList: boolean) {
    this.start = start;
    this.isList = isList;
    this.#partStart = this.#memberStart = start + 1;
  }

  endMember(end: number, partLength: number): void {
    const { large } = this;
    if (large && this.#memberStart > this.#partStart) {
      this.parts.push({ start: this.#partStart, end: this.#memberStart - 1 });
    }
    if (large || end - this.#partStart >= partLength) {
      this.parts.push({ start: large ? this.#memberStart : this.#partStart, end, large });
      this.#partStart = end + 1;
    }
    this.large = undefined;
    this.#memberStart = end + 1;
    this.size += 1;
  }

  close(end: number): Container {
    this.endMember(end, 0);
    const { isList, start, size, depth, parts } = this;
    return { isList, start, end, size, depth, parts };
  }
}

interface ScanState {
  current: OpenContainer;
  readonly outer: OpenContainer[];
  next: number;
  hasSpacing: boolean;
}

/**
 * Checks JSON without parsing it, and finds the commas at which it can be cut into parts that parse
 * by themselves. It throws a `SyntaxError` if the text is not JSON, or nests past every limit.
 */
export function* divideJson(json: string, partLength = PART_LENGTH): Generator<void, Division> {
  const current = new OpenContainer(-1, true);
  const state: ScanState = { current, outer: [], next: A_VALUE, hasSpacing: false };
  for (let at = 0; at < json.length; at = scan(json, at, state, partLength)) yield;
  const { outer, next, hasSpacing } = state;
  if (outer.length > 0 || current.size > 0 || next === A_VALUE) throw notJson(json.length);
  return { root: current.close(json.length), hasSpacing };
}

/** Reads on for about one part's length, and says where it stopped. */
function scan(json: string, from: number, state: ScanState, partLength: number): number {
  const until = Math.min(from + PART_LENGTH, json.length);
  const { outer } = state;
  let { current, next } = state;
  let at = from;
  for (; at < until; at += 1) {
    const char = json.charCodeAt(at);
    if (char === QUOTE && next & (A_KEY | A_VALUE)) {
      at = endOfString(json, at);
      next = next & A_KEY ? A_COLON : A_COMMA | AN_END;
    } else if (char === COLON && next === A_COLON) next = A_VALUE;
    else if (char === COMMA && next & A_COMMA) {
      current.endMember(at, partLength);
      next = current.isList ? A_VALUE : A_KEY;
    } else if (char === SPACE || char === NEWLINE || char === TAB || char === RETURN) {
      state.hasSpacing ||= outer.length > 0;
    } else if (next & AN_END && char === (current.isList ? CLOSE_LIST : CLOSE_OBJECT)) {
      const parent = outer.pop();
      if (!parent) throw notJson(at);
      parent.depth = Math.max(parent.depth, current.depth + 1);
      if (at - current.start >= partLength) parent.large = current.close(at);
      current = parent;
      next = A_COMMA | AN_END;
    } else if (!(next & A_VALUE)) throw notJson(at);
    else if (char === OPEN_LIST || char === OPEN_OBJECT) {
      if (outer.push(current) > MAX_JSON_DEPTH) throw new SyntaxError("It nests too deeply.");
      current = new OpenContainer(at, char === OPEN_LIST);
      next = (current.isList ? A_VALUE : A_KEY) | AN_END;
    } else {
      at = endOfBareValue(json, at);
      next = A_COMMA | AN_END;
    }
  }
  Object.assign(state, { current, next });
  return at;
}
