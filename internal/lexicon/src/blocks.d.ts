export type Block = readonly [firstWord: string, block: string];

/** Written by the build. Their blocks are in the order of their first words. */
export const PARTS: readonly (() => Promise<{ readonly BLOCKS: readonly Block[] }>)[];
