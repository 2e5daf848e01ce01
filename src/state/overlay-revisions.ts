import { EMPTY_OVERLAY, type OverlayContent, type OwnEntity } from "../annotate/overlay.js";
import type { DataFolder } from "../build/data-folder.js";
import { ApexError } from "../errors.js";
import { readState, type State } from "./database.js";

/** Each change of the overlay makes the next revision. The empty overlay is revision 0. */
export function latestRevision(state: State): number {
  return state.prepare<[], number>("SELECT coalesce(max(revision), 0) FROM overlay_revisions").pluck().get()!;
}

/** The overlay as it was at a revision, oldest entries first. A revision never changes. */
export function overlayAt(state: State, revision: number): OverlayContent {
  const latest = latestRevision(state);
  if (revision > latest) throw noSuchRevision(revision, latest);
  const rows = <Row>(type: string, columns: string) =>
    state
      .prepare<object, Row>(`
        SELECT ${columns} FROM overlay_entries
        WHERE type = @type AND added <= @revision AND (removed IS NULL OR removed > @revision) ORDER BY number`)
      .all({ type, revision });
  return {
    revision,
    entities: rows<OwnEntity>("entity", "id, text AS label, kind, description"),
    aliases: rows<OverlayContent["aliases"][number]>("alias", "text, id"),
    blocks: rows<OverlayContent["blocks"][number]>("block", "nullif(text, '') AS text, id"),
  };
}

/** A data folder's overlay, by default the latest. It creates no state. */
export function readOverlay(folder: DataFolder, revision?: number): OverlayContent {
  const state = readState(folder);
  if (!state && revision) throw noSuchRevision(revision, 0);
  try {
    return state ? overlayAt(state, revision ?? latestRevision(state)) : EMPTY_OVERLAY;
  } finally {
    state?.close();
  }
}

function noSuchRevision(revision: number, latest: number): ApexError {
  return new ApexError(
    "not-found",
    `The overlay has no revision ${revision}: the latest is ${latest}. Use the data folder in which it was made.`,
  );
}
