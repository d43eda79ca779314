export { default } from "./extension/extension.ts";
export type { ToolpoolOptions } from "./options.ts";
