import type { StatedMatch } from "../graph/profile.js";
import type { EntityStore } from "./entity-store.js";

/** Every match that a store's entities state themselves, in order of entity. Only those rows leave SQLite. */
export function statedMatches(store: EntityStore): (StatedMatch & { readonly subject: string })[] {
  return store
    .query<StatedMatch & { subject: string }>(`
      SELECT entities.id AS subject, value ->> 'object' AS object, value ->> 'match' AS match
      FROM entities, json_each(matches) WHERE matches <> '[]' ORDER BY number, key`)
    .all();
}
