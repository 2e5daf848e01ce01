import { existsSync } from "node:fs";
import { Snapshot } from "../snapshot/snapshot.js";
import type { DataFolder } from "./data-folder.js";
import type { Progress } from "./progress.js";
import { Workshop } from "./workshop.js";
import { writeSnapshot } from "./write-snapshot.js";

/** Copies a snapshot to `out` with vectors from today's version of its encoder, unless that was done before. */
export async function reEncoded(path: string, out: string, folder: DataFolder, progress: Progress): Promise<string> {
  if (existsSync(out)) return out;
  const store = new Snapshot(path);
  try {
    const { graphs, starter, domain, settings, encoder } = store.info;
    progress.say(`${path} was made with another version of the model. Encoding a copy; this happens once.`);
    await Workshop.use(folder, encoder.name, progress, ({ encoder: { name, hash }, embedder }) => {
      // Every graph keeps its numbers, so it does not matter which graph the alignments are filed under.
      const alignments = [{ subject: graphs[0]!.name, object: graphs[0]!.name, rows: store.alignments() }];
      const description = { starter, domain, settings, encoder: { name, hash } };
      return writeSnapshot(
        { parts: graphs.map((graph) => ({ store, graph })), alignments, description },
        out,
        embedder.embed,
        progress,
      );
    });
    return out;
  } finally {
    store.close();
  }
}
