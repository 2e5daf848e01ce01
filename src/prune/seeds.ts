import type { EntityStore } from "../snapshot/entity-store.js";
import type { Alignment } from "../snapshot/info.js";
import { hashText } from "./hash.js";

/** Recall on fewer items than this says too little to be worth withholding them. */
const LEAST_HELD_OUT = 20;
const HASH_STEPS = 1000;

/** The entities with these ids, each once, and the ids that the graph lacks. */
export function resolveIds(store: EntityStore, ids: readonly string[]): { found: number[]; missing: string[] } {
  const found: number[] = [];
  const missing: string[] = [];
  for (const id of new Set(ids)) {
    const number = store.numberOf(id);
    if (number === undefined) missing.push(id);
    else found.push(number);
  }
  return { found, missing };
}

/** The objects of each concept's best predictions and of every `sameAs`, the surest first. */
export function alignmentSeeds(alignments: readonly Alignment[], ranks: number): number[] {
  if (ranks === 0) return [];
  return alignments
    .filter(({ rank, kept, origin }) => kept || (rank <= ranks && origin !== "rejected"))
    .sort((a, b) => Number(b.kept) - Number(a.kept) || b.confidence - a.confidence || a.object - b.object)
    .map(({ object }) => object);
}

/** A share of the entities, chosen by id, so that every rebuild measures recall on the same ones. */
export function holdOut(store: EntityStore, entities: readonly number[], share: number): number[] {
  const chosen = entities.filter((number) => hashText(store.entity(number).id) % HASH_STEPS < share * HASH_STEPS);
  return chosen.length >= LEAST_HELD_OUT ? chosen : [];
}
