import { Queue } from "bullmq";
import type { Log } from "../log.js";
import { versionsOf } from "../manifest.js";
import type { Runner } from "../runner.js";
import { connect } from "./connection.js";
import { keysOf, PREFIX, RUNS_KEY, TIMING } from "./protocol.js";
import { RedisRun } from "./redis-run.js";

/** Hands batches to `apex worker` processes through BullMQ. It does not wait for Redis to be there. */
export function redisRunner(url: string, log: Log, timing = TIMING): Runner {
  // A command fails at once while Redis is away. The runs try again by themselves.
  const options = { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: timing.leaseMs };
  const redis = connect(url, options, log);
  const underWay = new Set<string>();

  async function erase(id: string): Promise<void> {
    if (redis.status !== "ready") throw new Error("Redis is not connected.");
    await redis.del(Object.values(keysOf(id)));
    const queue = new Queue(id, { connection: redis, prefix: PREFIX, skipMetasUpdate: true }).on("error", () => {});
    await queue.obliterate({ force: true }).finally(() => queue.close());
    await redis.srem(RUNS_KEY, id);
  }

  /** Erases the ads that a killed server left, or that could not be erased while Redis was away. */
  async function sweep(): Promise<void> {
    for (const id of await redis.smembers(RUNS_KEY)) {
      if (!underWay.has(id) && !(await redis.exists(keysOf(id).announcement))) await erase(id);
    }
  }

  const sweeper = setInterval(() => sweep().catch(() => {}), timing.leaseMs).unref();
  return {
    begin(pinned, options) {
      const announcement = { versions: versionsOf(pinned), options, overlay: pinned.overlay };
      const run = new RedisRun(redis, announcement, timing, (id) => {
        underWay.delete(id);
        return erase(id).catch(() => {});
      });
      underWay.add(run.id);
      return run;
    },
    async close() {
      clearInterval(sweeper);
      redis.disconnect();
    },
  };
}
