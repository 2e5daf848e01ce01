// Shows that the product holds up under load, crashes and odd input: npm run stress [-- CHECK...]
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildKills, fullDisk } from "./builds.js";
import { sameBytes } from "./bulk-bytes.js";
import { killedJob, killedQueue, killedRun } from "./bulk-kills.js";
import { flatJob, flatRun } from "./bulk-memory.js";
import type { Check } from "./check.js";
import { oddTexts } from "./odd-texts.js";
import { overlayKills } from "./overlay-kills.js";
import { overload } from "./overload.js";
import { schemathesis } from "./schemathesis.js";
import { swaps } from "./swaps.js";

const CHECKS: Record<string, Check> = {
  swaps,
  "build-kills": buildKills,
  "full-disk": fullDisk,
  "overlay-kills": overlayKills,
  overload,
  "same-bytes": sameBytes,
  "killed-run": killedRun,
  "killed-job": killedJob,
  "killed-queue": killedQueue,
  "flat-run": flatRun,
  "flat-job": flatJob,
  "odd-texts": oddTexts,
  schemathesis,
};

/** A check that takes longer hangs, and ends the run. */
const HANG_MS = 20 * 60_000;

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS);
if (!names.every((name) => Object.hasOwn(CHECKS, name))) {
  console.error(`The checks are: ${Object.keys(CHECKS).join(", ")}.`);
  process.exit(2);
}

for (const name of names) {
  const folder = await mkdtemp(join(tmpdir(), "apex-stress-"));
  const watchdog = setTimeout(() => {
    console.log(`FAILED ${name}: it hangs`);
    process.exit(1);
  }, HANG_MS);
  try {
    console.log(`ok ${name}: ${await CHECKS[name]!(folder)}`);
  } catch (error) {
    console.log(`FAILED ${name}:`, error);
    process.exitCode = 1;
  } finally {
    clearTimeout(watchdog);
    await rm(folder, { recursive: true, force: true });
  }
}
