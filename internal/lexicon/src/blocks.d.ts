/** Written by the build, in the order of their first words. */
export const BLOCKS: readonly (readonly [firstWord: string, block: string])[];
