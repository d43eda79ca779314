import { progress } from "@clack/prompts";

export interface Progress extends Disposable {
  /** Says how many steps are still to come. */
  expect(steps: number): void;
  step(label: string): void;
}

/** A bar on a terminal, and plain lines anywhere else. Both go to stderr. */
export function startProgress(): Progress {
  const output = process.stderr;
  const bar =
    output.isTTY && !process.env.CI ? progress({ output, indicator: "timer" }) : undefined;
  bar?.start();
  let [done, total] = [0, 0];
  return {
    expect(steps) {
      total = done + steps;
    },
    step(label) {
      done += 1;
      const text = total > 0 ? `[${done}/${total}] ${label}` : label;
      if (bar) bar.advance(total > 0 ? 100 / total : 0, text);
      else output.write(`${text}\n`);
    },
    [Symbol.dispose]: () => bar?.clear(),
  };
}
