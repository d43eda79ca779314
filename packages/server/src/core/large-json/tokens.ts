// Where each kind of JSON value ends. Each function is given the value's first character, returns
// the place of its last, and throws a `SyntaxError` for what `JSON.parse` would refuse.

export const [SPACE, QUOTE] = [0x20, 0x22];
const [BACKSLASH, MINUS, DOT, ZERO, NINE] = [0x5c, 0x2d, 0x2e, 0x30, 0x39];
const [SMALL_E, CAPITAL_E, PLUS] = [0x65, 0x45, 0x2b];
const ESCAPE = /\\(?:["\\/bfnrt]|u[\dA-Fa-f]{4})/y;
const WORD = /true|false|null/y;

export function endOfString(json: string, start: number): number {
  for (let at = start + 1; at < json.length; at += 1) {
    const char = json.charCodeAt(at);
    if (char === QUOTE) return at;
    if (char < SPACE) break;
    if (char === BACKSLASH) {
      at = json.charCodeAt(at + 1) === QUOTE ? at + 1 : endOfMatch(ESCAPE, json, at);
    }
  }
  throw notJson(start);
}

/** A number, `true`, `false` or `null`. */
export function endOfBareValue(json: string, start: number): number {
  const first = json.charCodeAt(start);
  if (first > NINE) return endOfMatch(WORD, json, start);
  let at = first === MINUS ? start + 1 : start;
  if (json.charCodeAt(at) !== ZERO) at = endOfDigits(json, at);
  if (json.charCodeAt(at + 1) === DOT) at = endOfDigits(json, at + 2);
  const next = json.charCodeAt(at + 1);
  if (next !== SMALL_E && next !== CAPITAL_E) return at;
  const sign = json.charCodeAt(at + 2);
  return endOfDigits(json, sign === PLUS || sign === MINUS ? at + 3 : at + 2);
}

function endOfDigits(json: string, start: number): number {
  let at = start;
  for (let char = json.charCodeAt(at); char >= ZERO && char <= NINE; ) char = json.charCodeAt(++at);
  if (at === start) throw notJson(start);
  return at - 1;
}

function endOfMatch(pattern: RegExp, json: string, start: number): number {
  pattern.lastIndex = start;
  if (!pattern.test(json)) throw notJson(start);
  return pattern.lastIndex - 1;
}

export function notJson(at: number): SyntaxError {
  return new SyntaxError(`This is not JSON, at character ${at}.`);
}
