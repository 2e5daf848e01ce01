import { SingleBar } from "cli-progress";
import type { Progress, Task } from "../build/progress.js";
import { say } from "./output.js";

const LINE_EVERY_MS = 10_000;

/** Progress on standard error: bars in a terminal, and a line now and then in a log. */
export function terminalProgress(): Progress {
  return { say, start: process.stderr.isTTY ? startBar : startLines };
}

function amountText(done: number, total: number, unit: string): string {
  const figure = (amount: number) =>
    unit === "bytes" ? (amount / 1e6).toFixed(1) : Math.round(amount).toLocaleString("en");
  const amount = total > 0 ? `${Math.floor((100 * done) / total)}%, ${figure(done)} of ${figure(total)}` : figure(done);
  return total > 0 || done > 0 ? `${amount} ${unit === "bytes" ? "MB" : unit}, ` : "";
}

function startBar(name: string, total: number, unit: string): Task {
  let done = 0;
  const bar = new SingleBar({
    format: `${name.padEnd(26)} ${total > 0 ? "{bar} {amount}{eta_formatted} left" : "{amount}{duration_formatted}"}`,
    barsize: 16,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    etaBuffer: 200,
    // Leaves the terminal's own wrapping on, so that an interrupt leaves nothing to restore.
    linewrap: true,
  });
  bar.start(total, 0, { amount: amountText(0, total, unit) });
  return {
    advance(amount) {
      done += amount;
      bar.update(done, { amount: amountText(done, total, unit) });
    },
    finish: () => bar.stop(),
  };
}

function startLines(name: string, total: number, unit: string): Task {
  const began = performance.now();
  let [done, saidAt] = [0, began];
  const line = () => {
    saidAt = performance.now();
    say(`${name}: ${amountText(done, total, unit)}${((saidAt - began) / 1000).toFixed(1)} s`);
  };
  return {
    advance(amount) {
      done += amount;
      if (performance.now() - saidAt >= LINE_EVERY_MS) line();
    },
    finish: line,
  };
}
