import assert from "node:assert/strict";
import { type ChildProcess, spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { jobWhen, postJob, shortAds, startApex, statusIn } from "../../test/support/bulk.js";
import { starter } from "../../test/support/starter.js";
import { type Check, withServer } from "./check.js";

const ADS = 50_000;
/** Heaps and caches fill in the first half. After that, a leak of 2 KB an ad would pass this. */
const MOST_GROWTH_MB = 50;
const SAMPLE_MS = 500;

/** Follows a process to the last ad, and compares its peak at the half and at the end. */
async function peaks(name: string, child: ChildProcess, doneSoFar: () => number | Promise<number>): Promise<string> {
  let [half, end] = [0, 0];
  for (let done = 0; done < ADS; done = await setTimeout(SAMPLE_MS).then(doneSoFar)) {
    assert(!child.exitCode && !child.signalCode, `${name} has failed`);
    end = Math.max(end, Math.round(Number(spawnSync("ps", ["-o", "rss=", "-p", `${child.pid}`]).stdout) / 1024));
    if (done <= ADS / 2) half = end;
  }
  const figures = `${name} peaked at ${half} MB over ${ADS / 2} ads and ${end} MB over ${ADS}`;
  assert(half > 0 && end - half <= MOST_GROWTH_MB, figures);
  return figures;
}

export const flatRun: Check = async (folder) => {
  const [input, out] = [join(folder, "ads.jsonl"), join(folder, "results.jsonl")];
  writeFileSync(input, shortAds(ADS));
  const run = startApex(folder, [
    "annotate",
    input,
    "--snapshot",
    (await starter()).path,
    "--workers",
    "2",
    "--out",
    out,
  ]);
  const manifest = `${out}.manifest.json`;
  const doneSoFar = () => (existsSync(manifest) ? JSON.parse(readFileSync(manifest, "utf8")).results.done : 0);
  return peaks("apex annotate", run.child, doneSoFar).finally(() => run.stop("SIGKILL"));
};

export const flatJob: Check = (dataDir) =>
  withServer({ dataDir, workers: 2 }, async (server) => {
    const { id } = await statusIn(postJob(server, shortAds(ADS)));
    return peaks("the server", server.child, async () => (await jobWhen(server, id, Boolean)).done);
  });
