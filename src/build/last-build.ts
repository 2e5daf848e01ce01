import { existsSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { writeWhole } from "../snapshot/whole-file.js";
import type { BuildConfig } from "./config.js";
import type { DataFolder } from "./data-folder.js";

/** The last build that went live. Neither a rollback, nor an import, nor a build with `--out` changes it. */
export interface LastBuild {
  readonly config: BuildConfig;
  readonly snapshot: string;
}

export function lastBuild(folder: DataFolder): LastBuild | undefined {
  const path = pathIn(folder);
  return existsSync(path) ? (JSON.parse(readFileSync(path, "utf8")) as LastBuild) : undefined;
}

export function saveLastBuild(folder: DataFolder, build: LastBuild): Promise<void> {
  return writeWhole(pathIn(folder), (path) => writeFile(path, JSON.stringify(build)));
}

/** It holds paths and the operator's address, so it lies outside the folder that replicas share. */
function pathIn({ root }: DataFolder): string {
  return join(root, "last-build.json");
}
