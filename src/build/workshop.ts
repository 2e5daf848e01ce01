import { existsSync, statSync } from "node:fs";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Embedder } from "../model/embedder.js";
import { modelText } from "../model/model-files.js";
import { packageVersion } from "../package-files.js";
import { writeWhole } from "../snapshot/whole-file.js";
import { withBuildLock } from "./build-lock.js";
import type { DataFolder } from "./data-folder.js";
import { type FoundEncoder, findEncoder } from "./find-encoder.js";
import { fingerprint } from "./fingerprint.js";
import type { Progress } from "./progress.js";
import type { StageReport } from "./report/report.js";

/** An earlier result this many times the size of its successor was made from another source, not an older one. */
const FAR_LARGER = 2;

/** How the names of a stage's files start. */
export function filePrefix(stage: string): string {
  return `${stage.replaceAll(" ", ".")}@`;
}

/** What the stages of one build share. Each stage's result is a file named after its inputs, which is how builds resume. */
export class Workshop {
  readonly times: StageReport[] = [];
  /** What the user must know about this build. */
  readonly warnings: string[] = [];
  readonly embedder: Embedder;
  /** The code and weights that a stage's result depends on. */
  readonly release: string;

  private constructor(
    readonly folder: DataFolder,
    readonly encoder: FoundEncoder,
    readonly progress: Progress,
  ) {
    const weights = (["counts", "aligner"] as const).map(modelText);
    this.release = fingerprint(packageVersion(), encoder.hash, weights);
    this.embedder = new Embedder(encoder.files, join(folder.work, `vectors-${encoder.hash.slice(0, 16)}.sqlite`));
  }

  static use<T>(
    folder: DataFolder,
    model: string | undefined,
    progress: Progress,
    work: (workshop: Workshop) => Promise<T>,
  ): Promise<T> {
    return withBuildLock(folder, progress, async () => {
      const workshop = new Workshop(folder, await findEncoder(model, folder, progress), progress);
      try {
        return await work(workshop);
      } finally {
        await workshop.embedder.close();
      }
    });
  }

  /**
   * The path of a stage's file, which `make` writes unless it is there. It replaces the stage's earlier files.
   * With `onSpared`, far larger ones stay: a trial on a sample must not undo days of work.
   */
  async file(
    stage: string,
    key: string,
    make: (path: string) => Promise<unknown>,
    onSpared?: (path: string) => void,
  ): Promise<string> {
    const prefix = filePrefix(stage);
    const path = join(this.folder.work, prefix + key);
    const reused = existsSync(path);
    const began = performance.now();
    if (reused) this.progress.say(`Nothing has changed for: ${stage}.`);
    else await make(path);
    this.times.push({ name: stage, seconds: (performance.now() - began) / 1000, reused });
    for (const name of await readdir(this.folder.work)) {
      const earlier = join(this.folder.work, name);
      if (!name.startsWith(prefix) || earlier === path) continue;
      if (!onSpared || statSync(earlier).size < FAR_LARGER * statSync(path).size) await rm(earlier);
      else if (!reused) onSpared(earlier);
    }
    return path;
  }

  /** The same, for a result that is plain data. */
  async value<T>(stage: string, key: string, make: () => Promise<T>): Promise<T> {
    const path = await this.file(stage, key, async (target) => {
      const json = JSON.stringify(await make());
      await writeWhole(target, (partial) => writeFile(partial, json));
    });
    return JSON.parse(await readFile(path, "utf8")) as T;
  }

  warn(message: string): void {
    this.warnings.push(message);
    this.progress.say(message);
  }
}
