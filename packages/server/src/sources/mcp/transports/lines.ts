import { isLarge } from "../../../core/event-loop.ts";
import { dispose, Parcel, type Received } from "../../../result/parcel.ts";
import { replyTooLarge } from "../../failure.ts";

interface LineRules {
  /** A longer line comes as a parcel that is cut. */
  readonly maxBytes: number;
  /** How much further a line may go before `add` throws, since no other can follow it. */
  readonly excessBytes: number;
  /** What a line may have beside `maxBytes`, for the name of its field. */
  readonly prefixBytes?: number;
  readonly endsAtCarriageReturn?: boolean;
}

/** The excess for a stream that many calls share. A line this far past its limit may never end. */
export const ENDLESS_BYTES: number = 256 * 1024 ** 2;

const [LF, CR] = [0x0a, 0x0d];

/** Cuts bytes into lines. `node:readline` has no bound, and breaks at U+2028, which JSON may hold. */
export class Lines implements Disposable {
  /** The line that has begun, and has not ended. */
  unended: Parcel | undefined;
  readonly #rules: LineRules;
  readonly #onLine: (line: Received) => void;
  #isAfterCarriageReturn = false;

  constructor(rules: LineRules, onLine: (line: Received) => void) {
    this.#rules = rules;
    this.#onLine = onLine;
  }

  /** Gives how many line ends the chunk has. */
  add(chunk: Buffer): number {
    let [start, count] = [0, 0];
    let lf = chunk.indexOf(LF);
    let cr = this.#rules.endsAtCarriageReturn ? chunk.indexOf(CR) : -1;
    for (; lf >= 0 || cr >= 0; count += 1) {
      const end = cr < 0 || (lf >= 0 && lf < cr) ? lf : cr;
      const endsPair = this.#isAfterCarriageReturn && end === lf && end === start;
      if (!endsPair) this.#endLine(chunk, start, end);
      this.#isAfterCarriageReturn = end === cr;
      start = end + 1;
      if (end === cr) cr = chunk.indexOf(CR, start);
      else lf = chunk.indexOf(LF, start);
    }
    if (start < chunk.length) this.#keep(chunk.subarray(start));
    return count;
  }

  /** Ends a line that has no line end of its own. */
  end(): void {
    const line = this.unended?.finish();
    this.unended = undefined;
    if (line !== undefined) this.#onLine(line);
  }

  [Symbol.dispose](): void {
    dispose(this.unended);
  }

  #endLine(chunk: Buffer, start: number, end: number): void {
    const isPlain = !this.unended && !isLarge(end - start) && end - start <= this.#rules.maxBytes;
    if (isPlain) return this.#onLine(chunk.toString("utf8", start, end));
    this.#keep(chunk.subarray(start, end));
    this.end();
  }

  #keep(piece: Buffer): void {
    const { maxBytes, excessBytes, prefixBytes = 0 } = this.#rules;
    this.#isAfterCarriageReturn = false;
    this.unended ??= new Parcel(maxBytes + prefixBytes);
    this.unended.add(piece);
    if (this.unended.length > maxBytes + prefixBytes + excessBytes) throw replyTooLarge(maxBytes);
  }
}
