import type { Embed } from "../../model/embedder.js";
import type { EntityStore } from "../../snapshot/entity-store.js";
import { entityText } from "../../snapshot/entity-text.js";
import type { PruneSettings } from "../settings.js";
import { type Example, type Features, trainClassifier } from "./classifier.js";
import { wordingFeatures } from "./wording.js";

export interface ResembleInput {
  readonly store: EntityStore;
  readonly domains: readonly EntityStore[];
  readonly nearby: ReadonlyMap<number, number>;
  readonly embed: Embed;
  /** Seeds that are known to be wanted. */
  readonly sure: readonly number[];
  /** Seeds that the linker or a name in a document suggested, the likeliest first. */
  readonly guessed: readonly number[];
  readonly kept: ReadonlySet<number>;
}

interface Scored {
  readonly number: number;
  readonly score: number;
}

/** How many entities stand for "all the rest", and the cost of each. Tuned on held-out ads of the training set. */
const WORDING = { negatives: 60_000, cost: 0.01 };
const VECTORS = { negatives: 15_000, cost: 0.2 };
/** All positive examples together weigh this much against all negative ones. */
const POSITIVE_SHARE = 0.3;
/** A guess counts for little beside a sure seed. Without sure seeds, the guesses share the whole weight. */
const GUESS_WEIGHT = 0.03;
const MOST_EXAMPLES_A_KIND = 5000;
const ENTITIES_A_BATCH = 8192;

/**
 * Candidates for the places left, edges or none, the most like the seeds first. One classifier reads the wording of
 * every entity as it streams by. Only its shortlist is encoded, for a second one to tell the seeds from near misses.
 */
export async function resemble(
  input: ResembleInput,
  places: number,
  settings: PruneSettings["resemble"],
): Promise<number[]> {
  const { store, kept } = input;
  const graph = store.info.graphs[0]!;
  const everything = { length: graph.entities, at: (index: number) => graph.first + index };
  if (places === 0) return [];
  if (graph.entities - kept.size <= places) return Array.from(everything, (_, index) => everything.at(index));

  const featuresOf = wordingFeatures(input.domains, input.nearby);
  const wordings = async (numbers: readonly number[]) => numbers.map((number) => featuresOf(store.entity(number)));
  const byWording = trainClassifier(await examplesOf(input, everything, WORDING, wordings));
  const size = Math.round(places * settings.shortlist);
  let shortlist: Scored[] = [];
  for (const entity of store.entities(graph)) {
    if (kept.has(entity.number)) continue;
    shortlist.push({ number: entity.number, score: byWording(featuresOf(entity)) });
    if (shortlist.length === 2 * size) shortlist = best(shortlist, size);
  }
  shortlist = best(shortlist, size);
  const ranked = settings.vectorWeight > 0 ? await withVectors(input, shortlist, settings.vectorWeight) : shortlist;
  return best(ranked, size).map(({ number }) => number);
}

async function withVectors(input: ResembleInput, shortlist: readonly Scored[], weight: number): Promise<Scored[]> {
  const vectors = async (numbers: readonly number[]): Promise<Features[]> => {
    const found = await input.embed(numbers.map((number) => entityText(input.store.entity(number))));
    return found.map((vector) => ({ hashes: [0], values: [1], vector }));
  };
  const numbers = shortlist.map(({ number }) => number);
  const byVector = trainClassifier(await examplesOf(input, numbers, VECTORS, vectors));
  const rescored: Scored[] = [];
  for (let at = 0; at < shortlist.length; at += ENTITIES_A_BATCH) {
    for (const [i, features] of (await vectors(numbers.slice(at, at + ENTITIES_A_BATCH))).entries()) {
      rescored.push({ number: numbers[at + i]!, score: shortlist[at + i]!.score + weight * byVector(features) });
    }
  }
  return rescored;
}

/** Nobody lists unwanted entities, so a sample of a pool stands in for them: most of any pool is unwanted. */
async function examplesOf(
  { sure, guessed }: ResembleInput,
  pool: { readonly length: number; at(index: number): number | undefined },
  { negatives, cost }: typeof WORDING,
  featuresOf: (numbers: readonly number[]) => Promise<Features[]>,
): Promise<Example[]> {
  const weights = new Map([
    ...guessed.slice(0, MOST_EXAMPLES_A_KIND).map((number) => [number, GUESS_WEIGHT] as const),
    ...sure.slice(0, MOST_EXAMPLES_A_KIND).map((number) => [number, 1] as const),
  ]);
  const total = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
  const count = Math.min(negatives, pool.length);
  const sample = Array.from({ length: count }, (_, i) => pool.at(Math.floor((i * pool.length) / count))!);
  const numbers = [...weights.keys(), ...sample.filter((number) => !weights.has(number))];
  return (await featuresOf(numbers)).map((features, i) => {
    const weight = weights.get(numbers[i]!);
    return {
      features,
      positive: weight !== undefined,
      cost: weight ? (cost * POSITIVE_SHARE * count * weight) / total : cost,
    };
  });
}

function best(scored: Scored[], count: number): Scored[] {
  return scored.sort((a, b) => b.score - a.score || a.number - b.number).slice(0, count);
}
