import { EMPTY_OVERLAY, type OverlayContent, type OwnEntity } from "../annotate/overlay.js";
import type { DataFolder } from "../build/data-folder.js";
import { ApexError } from "../errors.js";
import { using } from "../snapshot/using.js";
import { readState, type State } from "./database.js";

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

/** The overlay as it was at a revision, oldest entries first. A revision never changes. */
export function overlayAt(state: State, revision: number): OverlayContent {
  checkedRevision(state, revision);
  const rows = <Row>(type: string, columns: string) =>
    state
      .prepare<object, Row>(`
        SELECT ${columns} FROM overlay_entries
        WHERE type = @type AND ${IN_REVISION} ORDER BY number`)
      .all({ type, revision });
  return {
    revision,
    entities: rows<OwnEntity>("entity", "id, text AS label, kind, description"),
    aliases: rows<OverlayContent["aliases"][number]>("alias", "text, id, kg"),
    blocks: rows<OverlayContent["blocks"][number]>("block", "nullif(text, '') AS text, id, kg"),
  };
}

/** A data folder's overlay, by default the latest. It creates no state. */
export function readOverlay(folder: DataFolder, revision?: number): OverlayContent {
  return using(readState(folder), (state) => {
    const wanted = checkedRevision(state, revision);
    return state ? overlayAt(state, wanted) : EMPTY_OVERLAY;
  });
}
