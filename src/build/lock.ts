import Database from "better-sqlite3";

/** Gives the release of a lock, or nothing if it is held. It is SQLite's, so the system frees it if its holder is killed. */
export function tryLock(path: string): (() => void) | undefined {
  const lock = new Database(path, { timeout: 0 });
  try {
    lock.exec("BEGIN EXCLUSIVE");
    return () => void lock.close();
  } catch (error) {
    lock.close();
    if (error instanceof Database.SqliteError && error.code === "SQLITE_BUSY") return undefined;
    throw error;
  }
}
