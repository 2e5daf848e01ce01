import type { EntityStore } from "./entity-store.js";

/** The first entities whose label holds a word of a name key, in any inflection. Not ranking them keeps this quick. */
export function labelsWith(store: EntityStore, word: string, limit: number): [number: number, label: string][] {
  return store
    .query<[number, string]>(`
      SELECT number, entities.label FROM search CROSS JOIN entities ON number = search.rowid
      WHERE search MATCH ? LIMIT ? + 0`)
    .raw()
    .all(`label: "${word}"`, limit);
}

/** Whether any entity has a name with this key: far cheaper than asking for its namesakes. */
export function isName(store: EntityStore, key: string): boolean {
  return store.query("SELECT 1 FROM names WHERE key = ?").pluck().get(key) !== undefined;
}
