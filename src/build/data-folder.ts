import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Where all that the product writes lies. Nothing is made until it is needed. */
export interface DataFolder {
  readonly root: string;
  /** Finished builds, each with its report. Replicas share this folder. */
  readonly snapshots: string;
  /** What builds keep so as to resume and to skip work. It can be deleted whenever none runs. */
  readonly work: string;
  readonly downloads: string;
}

export function dataFolder(path?: string): DataFolder {
  const home = process.env.XDG_DATA_HOME || join(homedir(), ".local", "share");
  const root = resolve(path || process.env.APEX_DATA_DIR || join(home, "apex"));
  return { root, snapshots: join(root, "snapshots"), work: join(root, "work"), downloads: join(root, "downloads") };
}
