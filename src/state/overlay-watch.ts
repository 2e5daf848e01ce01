import { closeSync, existsSync, fstatSync, openSync, readFileSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { OverlayContent } from "../annotate/overlay.js";
import type { DataFolder } from "../build/data-folder.js";
import { writeWhole } from "../snapshot/whole-file.js";
import { readState, type State, statePath } from "./database.js";
import { latestRevision, RevisionReader } from "./overlay-revisions.js";

/** Tells of changes to the overlay, whichever process makes them. Asking is cheap where there are none. */
export interface OverlayWatch {
  /** The overlay, if it has changed since the last call. It starts out empty. */
  changed(): OverlayContent | undefined;
  close(): void;
}

/** Replicas may run as another user of the group. To everyone else, the overlay is as private as the state. */
const OWNER_AND_GROUP = 0o640;

/** Follows the state, from whenever it comes to exist. */
export function watchState(folder: DataFolder): OverlayWatch {
  const path = statePath(folder);
  let state: State | undefined;
  let stamp = "";
  const reader = new RevisionReader();
  return {
    changed() {
      // In a read-only folder the state may be a copy in memory, which sees no change.
      if (!state || state.memory) {
        const now = `${statSync(path, { throwIfNoEntry: false })?.mtimeMs} ${existsSync(`${path}-wal`)}`;
        if (now === stamp) return undefined;
        state?.close();
        state = undefined;
        state = readState(folder);
        stamp = now;
      }
      const latest = state ? latestRevision(state) : 0;
      return state && latest > reader.revision ? reader.advance(state, latest) : undefined;
    },
    close: () => state?.close(),
  };
}

/** Follows what the primary publishes. Replicas never open the state: SQLite's log does not work over a network. */
export function watchPublished(folder: DataFolder): OverlayWatch {
  const path = publishedPath(folder);
  let stamp = "";
  return {
    changed() {
      if (!existsSync(path)) return undefined;
      // NFS answers `stat` from its cache, but asks the server when a file is opened.
      const file = openSync(path, "r");
      try {
        const { ino, mtimeMs, size } = fstatSync(file);
        const now = `${ino} ${mtimeMs} ${size}`;
        if (now === stamp) return undefined;
        const content = JSON.parse(readFileSync(file, "utf8")) as OverlayContent;
        stamp = now;
        return content;
      } finally {
        closeSync(file);
      }
    },
    close() {},
  };
}

/** Writes the overlay into the snapshot folder for replicas. An overlay that was never used leaves no file. */
export async function publishOverlay(folder: DataFolder, content: OverlayContent): Promise<void> {
  const path = publishedPath(folder);
  if (content.revision === 0 && !existsSync(path)) return;
  await writeWhole(path, (partial) => writeFile(partial, JSON.stringify(content), { mode: OWNER_AND_GROUP }));
}

function publishedPath({ snapshots }: DataFolder): string {
  return join(snapshots, "overlay.json");
}
