import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { seededRandom } from "../../src/prune/random.js";
import { jobWhen, linesOf, postJob, resultsOf, shortAds, startApex, statusIn, until } from "../../test/support/bulk.js";
import { apex } from "../../test/support/cli.js";
import { startRedis } from "../../test/support/redis.js";
import { starter } from "../../test/support/starter.js";
import { type Check, withServer } from "./check.js";

const KILLS = 6;
/** More than a laptop annotates in the time that the kills leave. Each check says how many kills met unfinished work. */
const ADS = 6000;
/** Long enough for a process to start, save a tally and write beyond it. */
const LONGEST_LIFE_MS = 2500;
const INPUT = `not JSON\n${shortAds(ADS - 1)}`;

function lifetimesMs(seed: number): number[] {
  const random = seededRandom(seed);
  return Array.from({ length: KILLS }, () => random() * LONGEST_LIFE_MS);
}

function verdict(results: string, inTime: number, victims: string): string {
  const [bad, ...good] = linesOf(results);
  assert.equal(bad.error.code, "invalid-file");
  const ids = good.map(({ id, annotations }) => annotations && id);
  assert.deepEqual(ids, [...Array(ADS - 1).keys()]);
  assert(inTime > 0, "the work was over before the first kill");
  return `${ADS} ads got one result each, in order, through ${inTime} kills of ${victims}`;
}

export const killedRun: Check = async (folder) => {
  const [input, out] = [join(folder, "ads.jsonl"), join(folder, "results.jsonl")];
  writeFileSync(input, INPUT);
  const args = ["annotate", input, "--snapshot", (await starter()).path, "--workers", "2", "--out", out, "--resume"];
  let inTime = 0;
  for (const ms of lifetimesMs(1)) {
    const run = startApex(folder, args);
    await until(() => run.output.stderr);
    await setTimeout(ms);
    const { status, stderr } = await run.stop("SIGKILL");
    if (status === "SIGKILL") inTime++;
    else assert.equal(status, 0, stderr);
  }
  const { status, stderr } = await apex(folder, args);
  assert.equal(status, 0, stderr);
  return verdict(readFileSync(out, "utf8"), inTime, "apex annotate");
};

export const killedJob: Check = async (dataDir) => {
  // The first server dies at the moment when it has acknowledged the job.
  const { id } = await withServer({ dataDir }, (server) => statusIn(postJob(server, INPUT)));
  let inTime = 1;
  for (const ms of lifetimesMs(2)) {
    const { finishedAt } = await withServer({ dataDir }, (server) =>
      setTimeout(ms).then(() => jobWhen(server, id, Boolean)),
    );
    if (!finishedAt) inTime++;
  }
  return verdict(await withServer({ dataDir, workers: 2 }, (server) => resultsOf(server, id)), inTime, "the server");
};

export const killedQueue: Check = async (dataDir) => {
  const redis = await startRedis();
  const options = { dataDir, args: ["--redis", redis.url] };
  const args = ["worker", "--redis", redis.url, "--workers", "1", "--snapshot", (await starter()).path];
  const workers: ReturnType<typeof startApex>[] = [];
  const startWorker = async () => {
    const worker = startApex(join(dataDir, "worker"), args);
    workers.push(worker);
    await until(() => worker.output.stderr.includes("connected to Redis"));
    return worker;
  };
  let inTime = 0;
  try {
    const id = await withServer(options, async (server) => {
      const { id } = await statusIn(postJob(server, INPUT));
      const worker = await startWorker();
      const { done: before } = await jobWhen(server, id, ({ done }) => done > 0);
      await redis.stop();
      await jobWhen(server, id, ({ notice }) => notice?.includes("Redis"));
      await redis.start();
      await jobWhen(server, id, ({ done }) => done > before);
      await worker.stop("SIGTERM");
      return id;
    });
    return await withServer(options, async (server) => {
      // These come last, so that only the queue's own leases can bring their batches back.
      for (const ms of lifetimesMs(3)) {
        if ((await jobWhen(server, id, Boolean)).finishedAt) break;
        const worker = await startWorker();
        await setTimeout(ms / 2);
        await worker.stop("SIGKILL");
        inTime++;
      }
      await Promise.all([startWorker(), startWorker()]);
      const results = await resultsOf(server, id);
      await until(() => redis.ask(async (client) => (await client.dbsize()) === 0));
      return `${verdict(results, inTime, "a worker, and one each of Redis and the server")}; Redis ended empty`;
    });
  } finally {
    await Promise.all([redis.stop(), ...workers.map((worker) => worker.stop("SIGKILL"))]);
  }
};
