import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import Database from "better-sqlite3";
import { PARTIAL_SUFFIX } from "../snapshot/whole-file.js";
import type { DataFolder } from "./data-folder.js";
import type { Progress } from "./progress.js";

const RETRY_MS = 200;

/** Runs one build at a time in a data folder. The lock is SQLite's, so the system frees it if its holder is killed. */
export async function withBuildLock<T>(folder: DataFolder, progress: Progress, work: () => Promise<T>): Promise<T> {
  await mkdir(folder.work, { recursive: true });
  const lock = new Database(join(folder.work, "lock"), { timeout: 0 });
  try {
    for (let tries = 0; !acquire(lock); tries++) {
      if (tries === 0) progress.say(`Waiting for another build in ${folder.root} to end.`);
      await setTimeout(RETRY_MS);
    }
    for (const name of await readdir(folder.work)) {
      if (name.endsWith(PARTIAL_SUFFIX)) await rm(join(folder.work, name));
    }
    return await work();
  } finally {
    lock.close();
  }
}

export function acquire(lock: Database.Database): boolean {
  try {
    lock.exec("BEGIN EXCLUSIVE");
    return true;
  } catch (error) {
    if (error instanceof Database.SqliteError && error.code === "SQLITE_BUSY") return false;
    throw error;
  }
}
