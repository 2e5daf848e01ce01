import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { PARTIAL_SUFFIX } from "../snapshot/whole-file.js";
import type { DataFolder } from "./data-folder.js";
import { tryLock } from "./lock.js";
import type { Progress } from "./progress.js";

const RETRY_MS = 200;

/** Runs one build at a time in a data folder. */
export async function withBuildLock<T>(folder: DataFolder, progress: Progress, work: () => Promise<T>): Promise<T> {
  await mkdir(folder.work, { recursive: true });
  const path = join(folder.work, "lock");
  let release = tryLock(path);
  if (!release) progress.say(`Waiting for another build in ${folder.root} to end.`);
  while (!release) {
    await setTimeout(RETRY_MS);
    release = tryLock(path);
  }
  try {
    for (const name of await readdir(folder.work)) {
      if (name.endsWith(PARTIAL_SUFFIX)) await rm(join(folder.work, name));
    }
    return await work();
  } finally {
    release();
  }
}
