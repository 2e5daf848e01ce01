import type { Embed } from "../model/embedder.js";
import { cosine, unpack } from "../model/vectors.js";
import type { CandidateFinder } from "./candidates.js";
import { centreOf, meaningsOf, nearestPlaces } from "./meanings.js";
import type { Evidence } from "./scorer.js";
import { type Shortlist, wordEvidence } from "./shortlist.js";
import type { Concept, Terms } from "./terms.js";

/** How many of the shortlist's nearest vectors join a concept's own candidates. */
const MOST_BY_MEANING = 10;

/** A concept with all that is known of its candidates. */
export interface Case {
  readonly concept: Concept;
  readonly candidates: readonly Terms[];
  readonly evidence: readonly Evidence[];
}

/**
 * Encodes the concepts and the shortlist, and lets each concept see the whole shortlist by meaning: an entity that
 * one concept's words found is often another's match. `nearby` is each entity's best cosine to a concept that saw it.
 */
export async function gatherEvidence(
  finder: CandidateFinder,
  { pool, byWords, bestAlike }: Shortlist,
  embed: Embed,
  onShare: (share: number) => void,
): Promise<{ cases: Iterable<Case>; nearby: Map<number, number> }> {
  const { concepts } = finder.vocabulary;
  const entities = [...concepts, ...pool.map((number) => finder.terms(number))].map(({ entity }) => entity);
  const meanings = await meaningsOf(entities, embed, onShare);
  const [own, others] = [meanings.slice(0, concepts.length), meanings.slice(concepts.length)];
  const meaningOf = new Map(pool.map((number, place) => [number, others[place]!]));
  const seen = (await nearestPlaces(own, others, MOST_BY_MEANING)).map((places, i) => [
    ...new Set([...byWords[i]!, ...places.map((place) => pool[place]!)]),
  ]);

  const nearby = new Map<number, number>();
  const cosines = seen.map((numbers, i) => {
    const vector = unpack(own[i]!.indexed);
    return numbers.map((number) => {
      const value = cosine(vector, meaningOf.get(number)!.indexed);
      nearby.set(number, Math.max(value, nearby.get(number) ?? -1));
      return value;
    });
  });
  const centres = new Map(
    [...new Set(own.map(({ kind }) => kind))].map((kind) => [
      kind,
      centreOf(own.filter((other) => other.kind === kind).map(({ indexed }) => indexed)),
    ]),
  );

  function caseOf(concept: Concept, i: number): Case {
    const numbers = seen[i]!;
    const candidates = numbers.map((number) => finder.terms(number));
    const words = wordEvidence(concept, candidates);
    const described = unpack(own[i]!.described);
    const describedCosines = numbers.map((number) => cosine(described, meaningOf.get(number)!.described));
    const alike = words.map(({ features }) => features.bestAlike!);
    const evidence = words.map(({ features, cues }, place) => {
      const number = numbers[place]!;
      const belowBest = (values: readonly number[]) => Math.max(...values) - values[place]!;
      const more = {
        cosine: cosines[i]![place]!,
        describedCosine: describedCosines[place]!,
        // Whether it is the sort of thing that concepts of this kind are: a trade, say, and not its product.
        kindCosine: cosine(centres.get(concept.entity.kind)!, meaningOf.get(number)!.indexed),
        belowBest: belowBest(cosines[i]!),
        describedBelowBest: belowBest(describedCosines),
        alikeBelowBest: belowBest(alike),
        // A rival is another concept with the same candidate.
        belowRival: nearby.get(number)! - cosines[i]![place]!,
        alikeBelowRival: Math.max(0, (bestAlike.get(number) ?? 0) - alike[place]!),
      };
      return { features: Object.assign(features, more), cues };
    });
    return { concept, candidates, evidence };
  }

  function* cases(): Generator<Case> {
    for (const [i, concept] of concepts.entries()) yield caseOf(concept, i);
  }
  return { cases: cases(), nearby };
}
