import { readFileSync } from "node:fs";

// The build puts the bytes themselves here.
export const WASM: Uint8Array = readFileSync(
  new URL(import.meta.resolve("@jitl/quickjs-wasmfile-release-sync/wasm")),
);
