import { dataFolder } from "../build/data-folder.js";
import { findSnapshot } from "../build/find-snapshot.js";
import { Engine } from "../service/engine.js";
import { STARTER_NOTICE } from "../service/provenance.js";
import type { SnapshotOptions } from "./options.js";
import { say } from "./output.js";
import { terminalProgress } from "./progress.js";

/** Runs some work on the chosen snapshot, in this thread, and says so if it is only the starter. */
export async function withEngine<T>(
  { snapshot, dataDir }: SnapshotOptions,
  work: (engine: Engine) => Promise<T>,
): Promise<T> {
  const engine = new Engine(await findSnapshot(snapshot, dataFolder(dataDir), terminalProgress()));
  try {
    if (engine.snapshot.info.starter) say(STARTER_NOTICE);
    return await work(engine);
  } finally {
    await engine.close();
  }
}
