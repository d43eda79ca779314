const KEPT_LINES = 3;
/** Stack frames, lone brackets and carets, and what Node and npm add to each crash. */
const NOISE =
  /^at .*[)\d](?: \{)?$|^[\s\p{P}\p{S}]*$|^Node\.js v\d|^npm (?:notice|error A complete log)/u;
const NAMES_EXCEPTION = /(?:Error|Exception)(?: \[\w+\])?:/;
const TELLS_OF_ERROR = /^[^"]*\b(?:error|fatal|panic(?:ked)?)\b/i;

/** The few lines of a program's output that say best why it ended: its last error, and its last words. */
export class ProgramOutput {
  #error: string[] = [];
  #last: string[] = [];
  #isInError = false;

  get lines(): string[] {
    return [...new Set([...this.#error, ...this.#last])];
  }

  add(line: string): void {
    const wasInError = this.#isInError;
    const isNoise = NOISE.test(line);
    this.#isInError = !isNoise && TELLS_OF_ERROR.test(line);
    if (isNoise) return;
    // Where each line of a message has such a word, as npm's do, the first says the most.
    if (NAMES_EXCEPTION.test(line) || (this.#isInError && !wasInError)) {
      this.#error = [line];
      this.#last = [];
    } else if (this.#error.length === 1) this.#error.push(line);
    else if (!this.#last.includes(line)) this.#last = [...this.#last, line].slice(-KEPT_LINES);
  }
}
