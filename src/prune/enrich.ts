import { childrenOf } from "../snapshot/edges.js";
import type { EntityStore } from "../snapshot/entity-store.js";
import type { PruneSettings } from "./settings.js";

export interface EnrichedType {
  readonly id: string;
  readonly label: string;
  readonly children: number;
  /** How many of its children were seeds. */
  readonly seeds: number;
}

/**
 * APEx's type enrichment: all children of the types with the largest share of children among the seeds.
 * A type whose children would not fit in the room is passed over, as a part of them would be an arbitrary one.
 */
export function enrich(
  store: EntityStore,
  seeds: ReadonlySet<number>,
  room: number,
  { types: mostTypes, leastChildren, mostChildren, leastSeedShare }: PruneSettings["enrich"],
): { entities: Set<number>; types: EnrichedType[] } {
  const seedCounts = new Map<number, number>();
  for (const seed of seeds) {
    for (const type of store.parents(seed)) seedCounts.set(type, (seedCounts.get(type) ?? 0) + 1);
  }
  const children = (type: number) => childrenOf(store, type, mostChildren + 1);
  const ranked = [...seedCounts]
    .filter(([, count]) => count / leastChildren >= leastSeedShare)
    .map(([type, count]) => ({ type, count, size: children(type).length }))
    .filter(({ count, size }) => size >= leastChildren && size <= mostChildren && count / size >= leastSeedShare)
    .sort((a, b) => b.count / b.size - a.count / a.size || a.type - b.type);

  const entities = new Set<number>();
  const types: EnrichedType[] = [];
  for (const { type, count, size } of ranked) {
    if (types.length === mostTypes) break;
    const fresh = children(type).filter((child) => !seeds.has(child) && !entities.has(child));
    if (entities.size + fresh.length > room) continue;
    for (const child of fresh) entities.add(child);
    const { id, label } = store.entity(type);
    types.push({ id, label, children: size, seeds: count });
  }
  return { entities, types };
}
