import type { Readable } from "node:stream";
import { inTurn, isHeavy } from "../../../core/heavy-work.ts";

/** Takes in a stream's messages in order. A large one waits its turn, and the stream waits with it. */
export class Intake {
  readonly #stream: Readable;
  #last: Promise<void> = Promise.resolve();
  #waiting = 0;
  #failure: Error | undefined;

  constructor(stream: Readable) {
    this.#stream = stream;
  }

  take(bytes: number, read: () => void): void {
    if (this.#waiting === 0 && !isHeavy(bytes)) return read();
    this.#waiting += 1;
    this.#stream.pause();
    this.#last = this.#last
      .then(() => (this.#failure ? undefined : inTurn(bytes, read)))
      .catch((error: Error) => {
        this.#failure = error;
        this.#stream.destroy(error);
      })
      .then(() => {
        if (--this.#waiting === 0) this.#stream.resume();
      });
  }

  /** Settles once all that was taken has been read. It rejects if reading one failed. */
  async done(): Promise<void> {
    await this.#last;
    if (this.#failure) throw this.#failure;
  }
}
