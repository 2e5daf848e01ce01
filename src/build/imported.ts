import { EntityStore } from "../snapshot/entity-store.js";
import type { GraphSource } from "./import-graph.js";

/** Raise this when the same files would import differently, so that no build reuses an older import. */
export const IMPORT_RECIPE = 1;

/** Imports a graph, unless it was imported from the same inputs before. Gives the imported file's path. */
export type Importer = (source: Omit<GraphSource, "languages" | "role">, inputs: unknown) => Promise<string>;

export async function withStores<T>(paths: readonly string[], work: (stores: EntityStore[]) => Promise<T>): Promise<T> {
  const stores: EntityStore[] = [];
  try {
    for (const path of paths) stores.push(new EntityStore(path));
    return await work(stores);
  } finally {
    for (const store of stores) store.close();
  }
}

/** What later stages depend on: a graph's content, wherever and whenever it was read. Its notes tell what was left out. */
export function contentOf({ info }: EntityStore): unknown {
  const { name, languages, sources, entities, relations, notes } = info.graphs[0]!;
  return [IMPORT_RECIPE, name, languages, entities, relations, notes, sources.map(({ sha256 }) => sha256)];
}
