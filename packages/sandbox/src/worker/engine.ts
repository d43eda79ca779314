import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSSyncVariant,
} from "quickjs-emscripten-core";
import { MIN_MEMORY_BYTES } from "../limits.ts";

const PAGE_BYTES = 65_536;
const STACK_BYTES = 512 * 1024;

// Node's types do not declare WebAssembly.
declare const WebAssembly: {
  Memory: new (pages: { initial: number; maximum: number }) => { grow(pages: number): number };
};

export interface Engine {
  readonly context: QuickJSContext;
  isOutOfMemory(): boolean;
}

/** Bare QuickJS. The bound is on its WebAssembly memory, since its own accounting misses much. */
export async function startEngine(memoryBytes: number): Promise<Engine> {
  let isOutOfMemory = false;
  class BoundedMemory extends WebAssembly.Memory {
    override grow(pages: number): number {
      // The allocator follows a refusal with smaller requests, so only the last one counts.
      isOutOfMemory = true;
      const before = super.grow(pages);
      isOutOfMemory = false;
      return before;
    }
  }
  const wasmMemory = new BoundedMemory({
    initial: MIN_MEMORY_BYTES / PAGE_BYTES,
    maximum: Math.floor(memoryBytes / PAGE_BYTES),
  });
  // The package's types describe its CommonJS build, which has one more `default`.
  const build = (await import("@jitl/quickjs-wasmfile-release-sync")).default as unknown;
  const variant = newVariant(build as QuickJSSyncVariant, { wasmMemory });
  const runtime = (await newQuickJSWASMModuleFromVariant(variant)).newRuntime();
  runtime.setMaxStackSize(STACK_BYTES);
  runtime.setInterruptHandler(() => isOutOfMemory);
  return { context: runtime.newContext(), isOutOfMemory: () => isOutOfMemory };
}
