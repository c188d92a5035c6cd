import fs from "node:fs";
import { number } from "../../base/numbers.ts";
import type { RunOptions } from "../../engine/run.ts";

const QUIET_MS = 500;
const REDRAW_MS = 100;
const BAR = 24;
const CLEAR_LINE = "\r\x1b[K";

export interface ProgressBar {
  update(done: number, total: number): void;
  clear(): void;
}

/** A bar on stderr, if that is a terminal, once a run has gone on long enough to need one. */
export function progressBar(unit = "notes"): ProgressBar | undefined {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return undefined;
  let due = performance.now() + QUIET_MS;
  let drawn = false;
  // The run does not yield, so the write must not wait for it to.
  const draw = (text: string): void => {
    try {
      fs.writeSync(2, CLEAR_LINE + text);
    } catch {
      // A terminal that is busy or gone misses a frame.
    }
  };
  return {
    update(done, total) {
      if (performance.now() < due) return;
      due = performance.now() + REDRAW_MS;
      drawn = true;
      draw(`${"█".repeat(Math.floor((BAR * done) / total)).padEnd(BAR, "░")} ${number(done)}/${number(total)} ${unit}`);
    },
    clear() {
      if (drawn) draw("");
    },
  };
}

export function withProgress<T>(run: (onProgress: RunOptions["onProgress"]) => T): T {
  const bar = progressBar();
  try {
    return run(bar?.update);
  } finally {
    bar?.clear();
  }
}
