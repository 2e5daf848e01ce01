import { LRUCache } from "lru-cache";
import { NameFinder } from "../annotate/name-finder.js";
import type { EntityKind } from "../graph/profile.js";
import type { EntityStore } from "../snapshot/entity-store.js";
import { searchNames } from "../snapshot/search.js";
import { nameWords, withoutQualifier } from "../text/name-key.js";
import { isStopWord } from "../text/stop-words.js";
import type { Concept, Terms, Vocabulary } from "./terms.js";

/** How many entities to take for a whole label, for a part of it, for another name or phrase, and from a search. */
const TAKEN = { label: 30, part: 8, other: 3, search: 8 };
/** The names that are also searched for, and those whose parts are looked up. */
const SEARCHED_NAMES = 3;
const SPLIT_NAMES = 8;
/** A description's first words say what the thing is. */
const DESCRIPTION_CHARACTERS = 160;
const CACHED_ENTITIES = 50_000;

/** An occupation is never a skill, whatever their names. */
export function canMatch(concept: EntityKind | null, candidate: EntityKind | null): boolean {
  if (candidate === "group") return false;
  return !concept || !candidate || (concept === "occupation") === (candidate === "occupation");
}

/** Finds a concept's candidates by their words alone, through the object's indexes. */
export class CandidateFinder {
  readonly #names: NameFinder;
  readonly #terms = new LRUCache<number, Terms>({
    max: CACHED_ENTITIES,
    memoMethod: (number) => this.vocabulary.termsOf(this.store.entity(number)),
  });

  constructor(
    readonly store: EntityStore,
    readonly vocabulary: Vocabulary,
  ) {
    this.#names = new NameFinder(store, vocabulary.language);
  }

  terms(number: number): Terms {
    return this.#terms.memo(number);
  }

  find({ entity, names, ancestors }: Concept): Terms[] {
    const { store } = this;
    const found = new Set<number>();
    const add = (key: string, count: number) => {
      for (const { entity } of this.#names.namesakes(key)[0]!.slice(0, count)) found.add(entity);
    };
    const addParts = (text: string, count: number, fewestWords: number) => {
      const words = nameWords(text);
      for (const from of words.keys()) {
        if (isStopWord(words[from]!.key)) continue;
        for (const { to, key } of this.#names.startingAt(text, words, from)) {
          if (to - from >= fewestWords) add(key, count);
        }
      }
    };

    for (const namesake of store.namesakes(
      names[0]!.key,
      this.vocabulary.language,
      store.info.graphs[0]!,
      TAKEN.label,
    )) {
      found.add(namesake.entity);
    }
    addParts(names[0]!.key, TAKEN.part, 1);
    for (const { key } of names) add(key, TAKEN.part);
    for (const { key } of [...names.slice(1, SPLIT_NAMES), ...ancestors.slice(0, 1)]) addParts(key, TAKEN.other, 2);
    for (const { key } of ancestors) add(key, TAKEN.other);
    addParts(entity.description.slice(0, DESCRIPTION_CHARACTERS), TAKEN.other, 2);
    const label = withoutQualifier(entity.label);
    for (const words of [label, ...names.slice(1, SEARCHED_NAMES).map(({ key }) => key)]) {
      for (const number of searchNames(store, words, words === label ? TAKEN.search : TAKEN.other)) found.add(number);
    }
    return [...found].map((number) => this.terms(number)).filter((item) => canMatch(entity.kind, item.entity.kind));
  }
}
