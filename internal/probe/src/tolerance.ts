/**
 * A percentage as it is typed, or `undefined`.
 *
 * @example parsePercent("2.5%") // 2.5
 */
export function parsePercent(text: string): number | undefined {
  return /^\d+(\.\d+)?%?$/.test(text) ? Number.parseFloat(text) : undefined;
}

/**
 * Whether a figure is worse than it was by more than the tolerance.
 *
 * @example worsened({ before: 100, worseBy: 6 }, 5) // true
 */
export function worsened(
  { before, worseBy }: { readonly before: number; readonly worseBy: number },
  tolerancePercent: number,
): boolean {
  return worseBy > (before * tolerancePercent) / 100;
}
