import { LRUCache } from "lru-cache";
import type { EntityKind } from "../graph/profile.js";
import type { EntityStore } from "../snapshot/entity-store.js";
import { isName } from "../snapshot/name-probes.js";
import { searchNames } from "../snapshot/search.js";
import { withoutQualifier } from "../text/name-key.js";
import { isStopWord } from "../text/stop-words.js";
import { LabelIndex } from "./label-index.js";
import type { Concept, Terms, Vocabulary } from "./terms.js";

/** How many entities each source gives. With these, 89% of the training pairs are found by words. */
const TAKEN = { label: 30, name: 8, ancestor: 3, search: 6, overlap: 16 };
/** The longest run of a label's words that is looked up as a name. */
const LONGEST_PART = 4;
const CACHED_ENTITIES = 50_000;
const CACHED_KEYS = 20_000;

/** An occupation is never a skill, whatever their names. */
export function canMatch(concept: EntityKind | null, candidate: EntityKind | null): boolean {
  if (candidate === "group") return false;
  return !concept || !candidate || (concept === "occupation") === (candidate === "occupation");
}

/** Finds a concept's candidates by their words alone, through the object's indexes. */
export class CandidateFinder {
  readonly #labels: LabelIndex;
  readonly #terms = new LRUCache<number, Terms>({
    max: CACHED_ENTITIES,
    memoMethod: (number) => this.vocabulary.termsOf(this.store.entity(number)),
  });
  readonly #namesakes = new LRUCache<string, number[]>({
    max: CACHED_KEYS,
    memoMethod: (key) =>
      this.store
        .namesakes(key, this.vocabulary.language, this.store.info.graphs[0]!, TAKEN.label)
        .map(({ entity }) => entity),
  });

  constructor(
    readonly store: EntityStore,
    readonly vocabulary: Vocabulary,
  ) {
    this.#labels = new LabelIndex(store, vocabulary);
  }

  terms(number: number): Terms {
    return this.#terms.memo(number);
  }

  find(concept: Concept): Terms[] {
    const { entity, names, ancestors } = concept;
    const named = (key: string, count: number) =>
      isName(this.store, key) ? this.#namesakes.memo(key).slice(0, count) : [];
    const found = new Set([
      ...named(names[0]!.key, TAKEN.label),
      ...[...names.map(({ key }) => key), ...partsOf(names[0]!.key)].flatMap((key) => named(key, TAKEN.name)),
      ...ancestors.flatMap(({ key }) => named(key, TAKEN.ancestor)),
      ...searchNames(this.store, withoutQualifier(entity.label), TAKEN.search),
      ...this.#labels.overlapping(concept, TAKEN.overlap),
    ]);
    return [...found].map((number) => this.terms(number)).filter((item) => canMatch(entity.kind, item.entity.kind));
  }
}

/** The runs of a key's words that could be a name, its head word among them. */
function* partsOf(key: string): Generator<string> {
  const words = key.split(" ");
  for (const [from, first] of words.entries()) {
    for (let to = from + 1; to <= Math.min(words.length, from + LONGEST_PART); to++) {
      if (!isStopWord(first) && !isStopWord(words[to - 1]!)) yield words.slice(from, to).join(" ");
    }
  }
}
