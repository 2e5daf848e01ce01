import { dataFolder } from "../../src/build/data-folder.js";
import { type FoundSnapshot, findSnapshot } from "../../src/build/find-snapshot.js";
import { SILENT } from "../../src/build/progress.js";
import { packageFile } from "../../src/package-files.js";

/** The starter graph, built once for all tests. Pass its `path` as the snapshot, and never write to it. */
export function starter(): Promise<FoundSnapshot> {
  return findSnapshot(undefined, dataFolder(packageFile(".cache/data")), SILENT);
}

/** Vitest's `globalSetup`. */
export async function setup(): Promise<void> {
  await starter();
}
