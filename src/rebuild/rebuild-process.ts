import { once } from "node:events";
import type { Progress } from "../build/progress.js";
import type { RebuildOrder } from "./rebuild.js";
import type { News } from "./start-process.js";

/** How often progress is reported. */
const REPORT_EVERY_MS = 500;

// With its server gone, nobody would hear the outcome. `process.exit` could catch a thread inside the network.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));

const tell = (news: News) => process.send!(news);

const progress: Progress = {
  say: (message) => tell({ message }),
  start(task, total, unit) {
    let [done, toldMs] = [0, performance.now()];
    tell({ progress: { task, done, total, unit } });
    return {
      advance(amount) {
        done += amount;
        if (performance.now() - toldMs < REPORT_EVERY_MS) return;
        toldMs = performance.now();
        tell({ progress: { task, done, total, unit } });
      },
      finish() {},
    };
  },
};

const [order] = (await once(process, "message")) as [RebuildOrder];
const { rebuild } = await import("./rebuild.js");
process.send!({ ending: await rebuild(order, progress) } satisfies News, () => process.disconnect());
