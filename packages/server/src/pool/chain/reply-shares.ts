import type { Asker } from "../../core/call-context.ts";
import { isHeavy } from "../../core/heavy-work.ts";
import { Shares } from "../../core/shares.ts";
import { SourceFailure } from "../../sources/failure.ts";

/** The memory that each asker's large replies take, from their arrival until their calls end. */
export class ReplyShares {
  readonly #held = new Shares();

  /** For one call. */
  open(asker: Asker, maxBytes: number): HeldReply {
    return new HeldReply(this.#held, asker, maxBytes);
  }
}

export class HeldReply {
  readonly #shares: Shares;
  readonly #asker: Asker;
  readonly #maxBytes: number;
  #arrived = 0;
  #held = 0;
  #isReleased = false;

  constructor(shares: Shares, asker: Asker, maxBytes: number) {
    this.#shares = shares;
    this.#asker = asker;
    this.#maxBytes = maxBytes;
  }

  /** Throws once the asker's other replies fill the share. So a lone or a small one always fits. */
  add(bytes: number): void {
    this.#arrived += bytes;
    if (this.#isReleased || !isHeavy(this.#arrived)) return;
    this.#holdOnly(0);
    if (this.#shares.isAt(this.#maxBytes, this.#asker)) {
      throw new SourceFailure(
        "too_large",
        "this caller's other large replies fill limits.maxBufferedBytes; make fewer such calls at once",
      );
    }
    this.#holdOnly(this.#arrived);
  }

  release(): void {
    this.#isReleased = true;
    if (this.#held > 0) this.#holdOnly(0);
  }

  #holdOnly(bytes: number): void {
    this.#shares.add(this.#asker, bytes - this.#held);
    this.#held = bytes;
  }
}
