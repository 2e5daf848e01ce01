import { z } from "zod";
import { numberOfTarget, OWN_GRAPH } from "../annotate/overlay.js";
import type { EntityStore } from "../snapshot/entity-store.js";
import { plainId } from "../sources/ids.js";
import type { State } from "./database.js";
import { ENTRY_TYPES, type EntryRow, entryOf, type OverlayEntry, overlayEntry } from "./overlay-entry.js";
import { checkedRevision, IN_REVISION } from "./overlay-revisions.js";

export const entryQuery = z.strictObject({
  type: z.enum(ENTRY_TYPES).optional(),
  id: z.string().max(2000).optional().describe("Only the entries for this entity."),
  q: z.string().max(2000).optional().describe("Only the entries whose words contain this."),
  revision: z.int().min(0).optional().describe("Defaults to the latest. Give it to page through a changing overlay."),
  limit: z.int().min(1).max(1000).default(100),
  offset: z.int().min(0).max(1e9).default(0),
});
export type EntryQuery = z.infer<typeof entryQuery>;

export const entryPage = z.object({
  revision: z.int(),
  total: z.int(),
  entries: z.array(overlayEntry),
  next: z.int().nullable().describe("The offset of the next page, or null on the last."),
});
type EntryPage = z.infer<typeof entryPage>;

/** Oldest first. Without a limit, all of them. */
export function listEntries(state: State | undefined, query: Partial<EntryQuery> = {}): EntryPage {
  const { type = null, id, q = "", limit = -1, offset = 0 } = query;
  const revision = checkedRevision(state, query.revision);
  if (!state) return { revision, total: 0, entries: [], next: null };
  const matching = `FROM overlay_entries WHERE ${IN_REVISION} AND type = coalesce(@type, type) AND id = coalesce(@id, id)
    AND (@q = '' OR instr(lower(text), lower(@q)))`;
  const values = { revision, type, id: id === undefined ? null : plainId(id), q, limit, offset };
  const total = state.prepare<object, number>(`SELECT count(*) ${matching}`).pluck().get(values)!;
  const page = state.prepare<object, EntryRow>(`SELECT * ${matching} ORDER BY number LIMIT @limit OFFSET @offset`);
  const entries = page.all(values).map(entryOf);
  return { revision, total, entries, next: offset + entries.length < total ? offset + entries.length : null };
}

/** The aliases and blocks whose entity a snapshot lacks. They do nothing until it comes back. */
export function orphanedEntries(state: State | undefined, snapshot: EntityStore): OverlayEntry[] {
  return listEntries(state).entries.filter(
    (entry) => entry.kg !== OWN_GRAPH && numberOfTarget(entry, snapshot) === undefined,
  );
}
