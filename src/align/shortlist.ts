import { setImmediate } from "node:timers/promises";
import type { CandidateFinder } from "./candidates.js";
import { anyMatch, type Evidence, type Scorer } from "./scorer.js";
import type { Concept, Terms } from "./terms.js";
import { cuesOf, wordFeaturesOf } from "./word-features.js";

/** The most candidates that a concept brings to the ranking by its words. */
const MOST_BY_WORDS = 12;
const CONCEPTS_A_TURN = 200;

export interface Shortlist {
  /** The entities to encode, in ascending order. */
  readonly pool: readonly number[];
  /** For each concept, its own candidates among them. */
  readonly byWords: readonly (readonly number[])[];
  /** For each candidate, how alike its names are to those of the concept that suits it best. */
  readonly bestAlike: ReadonlyMap<number, number>;
}

export function wordEvidence(concept: Concept, candidates: readonly Terms[]): Evidence[] {
  const featuresOf = wordFeaturesOf(concept);
  return candidates.map((candidate) => ({ features: featuresOf(candidate), cues: cuesOf(concept, candidate) }));
}

/**
 * Chooses the entities that are worth a vector: all of a domain graph, whose vectors the index needs anyway,
 * and of a background graph the `size` that their words make the likeliest matches.
 */
export async function shortlist(
  finder: CandidateFinder,
  scorer: Scorer,
  size: number,
  onShare: (share: number) => void,
): Promise<Shortlist> {
  const promise = new Map<number, number>();
  const bestAlike = new Map<number, number>();
  const byWords: number[][] = [];
  for (const concept of finder.vocabulary.concepts) {
    const candidates = finder.find(concept);
    const evidence = wordEvidence(concept, candidates);
    for (const [i, { entity }] of candidates.entries()) {
      bestAlike.set(entity.number, Math.max(bestAlike.get(entity.number) ?? 0, evidence[i]!.features.bestAlike!));
    }
    const ranked = scorer
      .chances(evidence)
      .map((chances, i) => ({ number: candidates[i]!.entity.number, chance: anyMatch(chances) }))
      .sort((a, b) => b.chance - a.chance);
    for (const { number, chance } of ranked) promise.set(number, (promise.get(number) ?? 0) + chance);
    byWords.push(ranked.slice(0, MOST_BY_WORDS).map(({ number }) => number));
    onShare(1 / finder.vocabulary.concepts.length);
    // Lets a progress bar draw, and a signal through.
    if (byWords.length % CONCEPTS_A_TURN === 0) await setImmediate();
  }

  const graph = finder.store.info.graphs[0]!;
  if (graph.role === "domain") {
    const entities = [...finder.store.entities(graph)].filter(({ kind }) => kind !== "group");
    return { pool: entities.map(({ number }) => number), byWords, bestAlike };
  }
  const chosen = new Set([...promise.keys()].sort((a, b) => promise.get(b)! - promise.get(a)!).slice(0, size));
  return {
    pool: [...chosen].sort((a, b) => a - b),
    byWords: byWords.map((numbers) => numbers.filter((number) => chosen.has(number))),
    bestAlike,
  };
}
