/** A failure that the user can fix. It is printed without a stack. */
export class ProbeError extends Error {}
