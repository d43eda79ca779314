export { createSandbox, type Sandbox } from "./create-sandbox.ts";
export type { SandboxOptions } from "./limits.ts";
export type { Program, ProgramErrorCode, ProgramOutcome } from "./program.ts";
