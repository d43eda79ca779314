import type { WriteStream } from "node:tty";

export interface Progress extends Disposable {
  /** Says how many steps are still to come. */
  expect(steps: number): void;
  step(label: string): void;
}

const BAR_WIDTH = 20;

/** One redrawn line on a terminal, and plain lines anywhere else. It leaves Ctrl-C alone. */
export function startProgress(output: WriteStream = process.stderr): Progress {
  const isLive = output.isTTY && !process.env.CI && process.env.TERM !== "dumb";
  let [started, total, text] = [0, 0, ""];

  function erase(): void {
    output.cursorTo(0);
    output.clearLine(0);
  }
  function draw(): void {
    const filled = total > 0 ? Math.round((BAR_WIDTH * (started - 1)) / total) : 0;
    const bar = "█".repeat(filled).padEnd(BAR_WIDTH, "░");
    erase();
    // A line that wraps could not be erased.
    output.write(`${bar} ${Math.round(process.uptime())}s ${text}`.slice(0, output.columns - 1));
  }

  let clock = isLive ? setInterval(draw, 1000) : undefined;
  return {
    expect(steps) {
      [started, total] = [0, steps];
    },
    step(label) {
      started += 1;
      text = total > 0 ? `[${started}/${total}] ${label}` : label;
      if (isLive) draw();
      else output.write(`${text}\n`);
    },
    [Symbol.dispose]() {
      clearInterval(clock);
      if (clock) erase();
      clock = undefined;
    },
  };
}
