import type { EntityStore } from "../snapshot/entity-store.js";
import { labelsWith } from "../snapshot/name-probes.js";
import { contentWords } from "../text/stop-words.js";
import { type Concept, type Stem, type Vocabulary, weightOf } from "./terms.js";

/** Bounds the index by the subject's words, whatever the object's size. A label is found through its rarest word. */
const LABELS_A_WORD = 400;
/** What a word earns a label, by where the concept has it, and what any other word costs. Set by judgement. */
const WORTH = { label: 1, alias: 0.5, description: 0.15, missing: -0.35 };
/** Most titles of songs and names of places are made of common words too. */
const PROPER_NAME_COST = 0.35;
/** A description's commoner words would touch many labels and tell nothing. In ESCO, over 1% of concepts have them. */
const COMMON_WEIGHT = 0.47;

interface Entry {
  readonly number: number;
  /** Its score for a concept that has none of its words. */
  readonly base: number;
  /** Its score for the concept at hand, which is the `turn`th. */
  score: number;
  turn: number;
}

/**
 * The object's labels that are mostly made of the subject's words, fetched by one full-text query a word. It finds
 * what overlaps a concept only in part: "release management" for "manage software releases".
 */
export class LabelIndex {
  readonly #holders = new Map<Stem, Entry[]>();
  #turn = 0;

  constructor(store: EntityStore, vocabulary: Vocabulary) {
    const isBackground = store.info.graphs[0]!.role === "background";
    const words = new Set<string>();
    for (const { names } of vocabulary.concepts) {
      for (const { key } of names) for (const word of contentWords(key)) words.add(word);
    }
    const seen = new Set<number>();
    for (const word of words) {
      for (const [number, label] of labelsWith(store, word, LABELS_A_WORD)) {
        if (seen.has(number)) continue;
        seen.add(number);
        const { stems } = vocabulary.phrase(label);
        const shared = stems.filter(({ concepts }) => concepts > 0);
        const isProper = isBackground && / \p{Lu}/u.test(label);
        if (shared.length < stems.length - (isProper ? 0 : 1)) continue;
        const base = WORTH.missing * weightOf(stems) - (isProper ? PROPER_NAME_COST : 0);
        const entry = { number, base, score: 0, turn: 0 };
        for (const stem of shared) this.#holders.get(stem)?.push(entry) ?? this.#holders.set(stem, [entry]);
      }
    }
  }

  /** The entities whose labels overlap a concept's words most, the best first. */
  overlapping({ names, gloss }: Concept, count: number): number[] {
    const worth = new Map(
      gloss.filter(({ weight }) => weight > COMMON_WEIGHT).map((stem) => [stem, WORTH.description]),
    );
    for (const { stems } of names) for (const stem of stems) worth.set(stem, WORTH.alias);
    for (const stem of names[0]!.stems) worth.set(stem, WORTH.label);
    const turn = ++this.#turn;
    const touched: Entry[] = [];
    for (const [stem, value] of worth) {
      const gain = (value - WORTH.missing) * stem.weight;
      for (const entry of this.#holders.get(stem) ?? []) {
        if (entry.turn !== turn) {
          entry.turn = turn;
          entry.score = entry.base;
          touched.push(entry);
        }
        entry.score += gain;
      }
    }
    const best: Entry[] = [];
    for (const entry of touched) {
      if (entry.score <= (best[count - 1]?.score ?? 0)) continue;
      best.splice(best.findLastIndex(({ score }) => score >= entry.score) + 1, 0, entry);
      if (best.length > count) best.pop();
    }
    return best.map(({ number }) => number);
  }
}
