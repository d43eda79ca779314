import type { Readable } from "node:stream";
import type { JSONRPCMessage, RequestId } from "@modelcontextprotocol/client";
import { isHeavy } from "../../../core/heavy-work.ts";
import { parseInTurns } from "./parse-in-turns.ts";
import { parseMessage } from "./parse-message.ts";

/** Takes in a stream's messages in order. A large one waits its turn, and the stream waits with it. */
export class Intake {
  readonly #stream: Readable;
  readonly #askedId: RequestId | undefined;
  #last: Promise<void> = Promise.resolve();
  #waiting = 0;
  #failure: Error | undefined;

  constructor(stream: Readable, askedId?: RequestId) {
    this.#askedId = askedId;
    this.#stream = stream;
  }

  /** `use` gets `undefined` for text that is no message. */
  take(text: string, use: (message: JSONRPCMessage | undefined) => void): void {
    if (this.#waiting === 0 && !isHeavy(text.length)) return use(parseMessage(text, this.#askedId));
    this.#waiting += 1;
    this.#stream.pause();
    this.#last = this.#last
      .then(() => (this.#failure ? undefined : parseInTurns(text, this.#askedId).then(use)))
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
