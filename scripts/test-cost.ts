const MAX_PROCESSES = 20;
const COSTLY: [what: string, argument: RegExp][] = [
  ["runs eve", /\/eve\.js$|\/\.output\/server\//],
  ["runs a package manager", /(?:^|\/)p?npm$/],
  ["starts a browser", /^--headless\b/],
];

/**
 * Why a test file that started these commands is too costly for `pnpm test`, if it is.
 *
 * @example whyTooCostly([["pnpm", "install"]]); // "runs a package manager"
 */
export function whyTooCostly(commands: readonly (readonly string[])[]): string | undefined {
  if (commands.length > MAX_PROCESSES) {
    return `starts ${commands.length} processes, and the limit is ${MAX_PROCESSES}`;
  }
  const words = commands.flat();
  return COSTLY.find(([, argument]) => words.some((word) => argument.test(word)))?.[0];
}
