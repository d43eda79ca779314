import { MIN_MEMORY_BYTES } from "../limits.ts";

const PAGE_BYTES = 65_536;
const BLANK_PAGE = Buffer.alloc(PAGE_BYTES);

// Node's types do not declare WebAssembly.
declare const WebAssembly: {
  Memory: new (pages: {
    initial: number;
    maximum: number;
  }) => { readonly buffer: ArrayBuffer; grow(pages: number): number };
};

/** An engine's memory. The limit is here, since QuickJS's own accounting misses much. */
export class BoundedMemory extends WebAssembly.Memory {
  isExhausted = false;
  /** It cannot shrink again, so memory that was asked for more serves no further program. */
  hasGrown = false;

  constructor(maxBytes: number) {
    super({ initial: MIN_MEMORY_BYTES / PAGE_BYTES, maximum: Math.floor(maxBytes / PAGE_BYTES) });
  }

  override grow(pages: number): number {
    this.hasGrown = true;
    // The allocator follows a refusal with smaller requests, so only the last one counts.
    this.isExhausted = true;
    const before = super.grow(pages);
    this.isExhausted = false;
    return before;
  }

  /** Makes every byte zero, as in new memory, which would cost twice as much in collections. */
  erase(): void {
    for (let at = 0; at < this.buffer.byteLength; at += PAGE_BYTES) {
      const page = Buffer.from(this.buffer, at, PAGE_BYTES);
      // A page takes no real memory until it is written to.
      if (!page.equals(BLANK_PAGE)) page.fill(0);
    }
  }
}
