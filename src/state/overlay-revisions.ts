import { EMPTY_OVERLAY, type OverlayContent } from "../annotate/overlay.js";
import type { DataFolder } from "../build/data-folder.js";
import { ApexError } from "../errors.js";
import type { Kind } from "../graph/profile.js";
import { using } from "../snapshot/using.js";
import { readState, type State } from "./database.js";
import type { EntryType } from "./overlay-entry.js";

/** An SQL condition on the entries. */
export const IN_REVISION = "added <= @revision AND (removed IS NULL OR removed > @revision)";

/** Each change of the overlay makes the next revision. The empty overlay is revision 0. */
export function latestRevision(state: State): number {
  return state.prepare<[], number>("SELECT coalesce(max(revision), 0) FROM overlay_revisions").pluck().get()!;
}

/** The revision asked for, if there is such a one, and else the latest. */
export function checkedRevision(state: State | undefined, revision: number | undefined): number {
  const latest = state ? latestRevision(state) : 0;
  if (revision === undefined || revision <= latest) return revision ?? latest;
  throw new ApexError(
    "not-found",
    `The overlay has no revision ${revision}: the latest is ${latest}. Use the data folder in which it was made.`,
  );
}

type Lists = Omit<OverlayContent, "revision">;
type ByNumber = { readonly [List in keyof Lists]: Map<number, Lists[List][number]> };

/** Reads one revision after another, and of each only what has changed. */
export class RevisionReader {
  readonly #entries: ByNumber = { entities: new Map(), aliases: new Map(), blocks: new Map() };
  #revision = 0;

  get revision(): number {
    return this.#revision;
  }

  /** The overlay at a later revision, oldest entries first. */
  advance(state: State, revision: number): OverlayContent {
    const span = { since: this.#revision, revision };
    const removed = state.prepare<object, number>(
      "SELECT number FROM overlay_entries WHERE removed > @since AND removed <= @revision",
    );
    const added = state.prepare<object, [number, EntryType, string, string, string, Kind | null, string]>(`
      SELECT number, type, kg, id, text, kind, description FROM overlay_entries
      WHERE added > @since AND ${IN_REVISION} ORDER BY number`);
    const { entities, aliases, blocks } = this.#entries;
    for (const number of removed.pluck().all(span)) for (const list of [entities, aliases, blocks]) list.delete(number);
    for (const [number, type, kg, id, text, kind, description] of added.raw().all(span)) {
      if (type === "entity") entities.set(number, { id, label: text, kind, description });
      else if (type === "alias") aliases.set(number, { text, id, kg });
      else blocks.set(number, { text: text || null, id, kg });
    }
    this.#revision = revision;
    return { revision, entities: [...entities.values()], aliases: [...aliases.values()], blocks: [...blocks.values()] };
  }
}

/** The overlay as it was at a revision. A revision never changes. */
export function overlayAt(state: State, revision: number): OverlayContent {
  return new RevisionReader().advance(state, checkedRevision(state, revision));
}

/** A data folder's overlay, by default the latest. It creates no state. */
export function readOverlay(folder: DataFolder, revision?: number): OverlayContent {
  return using(readState(folder), (state) => {
    const wanted = checkedRevision(state, revision);
    return state ? overlayAt(state, wanted) : EMPTY_OVERLAY;
  });
}
