import Database from "better-sqlite3";
import { acquire } from "../build/build-lock.js";

/** Takes a lock that the system frees if its holder is killed. It returns the release, or nothing if the lock is held. */
export function tryLock(path: string): (() => void) | undefined {
  const lock = new Database(path, { timeout: 0 });
  if (acquire(lock)) return () => void lock.close();
  lock.close();
  return undefined;
}
