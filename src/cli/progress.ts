import { SingleBar } from "cli-progress";
import type { Progress } from "../build/progress.js";
import { say } from "./output.js";

/** Where standard error is a file or a pipe, a task is a line this often. */
const LINE_EVERY_MS = 10_000;

/** Progress bars on standard error. */
export function terminalProgress(): Progress {
  return {
    say,
    start(name, total, unit) {
      const [scale, shown] = unit === "bytes" ? [1e6, "MB"] : [1, unit];
      const figures =
        total > 0 ? `{bar} {percentage}%  {value} of {total} ${shown}, {eta_formatted} left` : `{duration_formatted}`;
      const bar = new SingleBar({
        format: `${name.padEnd(28)} ${figures}`,
        formatValue: (value, _, type) =>
          type === "percentage" ? `${value}` : Math.round(value / scale).toLocaleString("en"),
        stream: process.stderr,
        barsize: 20,
        barCompleteChar: "█",
        barIncompleteChar: "░",
        etaBuffer: 200,
        linewrap: true,
        noTTYOutput: true,
        notTTYSchedule: LINE_EVERY_MS,
      });
      bar.start(total, 0);
      return { advance: (amount) => bar.increment(amount), finish: () => bar.stop() };
    },
  };
}
