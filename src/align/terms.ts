import { stemmer } from "stemmer";
import type { Entity, EntityStore } from "../snapshot/entity-store.js";
import { nameKey, withoutQualifier } from "../text/name-key.js";
import { contentWords } from "../text/stop-words.js";

/** A word's stem. Each exists once, so stems compare by identity. */
export interface Stem {
  readonly text: string;
  /** How many concepts have it. */
  concepts: number;
  /** Its inverse document frequency among the concepts: "manage" says little about an ESCO skill. */
  weight: number;
}

/** A name or a description, as it is compared. */
export interface Phrase {
  readonly key: string;
  /** Of its content words, each once, in order. */
  readonly stems: readonly Stem[];
}

/** An entity with its texts read. */
export interface Terms {
  readonly entity: Entity;
  /** The label first. */
  readonly names: readonly Phrase[];
  /** Of its description and types. */
  readonly gloss: readonly Stem[];
}

export interface Concept extends Terms {
  /** The nearest first. */
  readonly ancestors: readonly Phrase[];
}

/** As in APEx. */
const MOST_ANCESTORS = 3;
/** These two bound the work for one pair. ESCO's concepts have 8 names on average, and O*NET's 55. */
const MOST_NAMES = 200;
const MOST_CHARACTERS = 600;

/** Reads the entities of two graphs into one set of stems, weighted by the graph that is being aligned. */
export class Vocabulary {
  /** All of the subject but its groups. */
  readonly concepts: Concept[] = [];
  /** The first of the subject's languages that the object has too. */
  readonly language: string;
  readonly #ofWord = new Map<string, Stem>();
  readonly #ofStem = new Map<string, Stem>();

  constructor(subject: EntityStore, object: EntityStore) {
    const graph = subject.info.graphs[0]!;
    const { languages } = object.info.graphs[0]!;
    this.language = graph.languages.find((language) => languages.includes(language)) ?? graph.languages[0]!;
    for (const entity of subject.entities(graph)) {
      if (entity.kind === "group") continue;
      const terms = this.termsOf(entity);
      const ancestors = ancestorsOf(subject, entity.number).map(({ label }) => this.phrase(label));
      this.concepts.push({ ...terms, ancestors });
      for (const stem of new Set([...terms.names.flatMap(({ stems }) => stems), ...terms.gloss])) {
        stem.concepts++;
      }
    }
    // From 0 to 1, so that the scorer's weights hold for a graph of any size.
    const scale = Math.log(this.concepts.length + 2);
    for (const stem of this.#ofStem.values()) stem.weight = 1 - Math.log(stem.concepts || 1) / scale;
  }

  termsOf(entity: Entity): Terms {
    const aliases = entity.mentions.filter(({ language }) => (language ?? this.language) === this.language);
    const names = new Map<string, Phrase>();
    for (const text of [entity.label, ...aliases.slice(0, MOST_NAMES).map(({ text }) => text)]) {
      const name = this.phrase(withoutQualifier(text));
      if (!names.has(name.key)) names.set(name.key, name);
    }
    const qualifier = entity.label.slice(withoutQualifier(entity.label).length);
    const types = entity.graph.role === "background" ? entity.types : [];
    const gloss = this.phrase([qualifier, entity.description, ...types].join(" ")).stems;
    return { entity, names: [...names.values()], gloss };
  }

  phrase(text: string): Phrase {
    const key = nameKey(text.slice(0, MOST_CHARACTERS));
    return { key, stems: [...new Set(contentWords(key).map((word) => this.#stem(word)))] };
  }

  #stem(word: string): Stem {
    let stem = this.#ofWord.get(word);
    if (!stem) {
      const text = stemmer(oneSpelling(word));
      stem = this.#ofStem.get(text) ?? { text, concepts: 0, weight: 1 };
      this.#ofStem.set(text, stem);
      this.#ofWord.set(word, stem);
    }
    return stem;
  }
}

/** Folds the regular differences between British and American spelling. */
function oneSpelling(word: string): string {
  return word
    .replace(/(?<=\p{L}{2}[iy])s(?=(e|ed|er|ing|ation|ational)$)/u, "z")
    .replace(/(?<=\p{L}{3})our/u, "or")
    .replace(/(?<=[bt])re$/, "er")
    .replace(/[ao]e(?=\p{L}{2})/u, "e");
}

function ancestorsOf(store: EntityStore, number: number): Entity[] {
  const line = new Set([number]);
  for (const member of line) {
    if (line.size > MOST_ANCESTORS) break;
    for (const parent of store.parents(member)) line.add(parent);
  }
  return [...line].slice(1, MOST_ANCESTORS + 1).map((ancestor) => store.entity(ancestor));
}

export function weightOf(stems: readonly Stem[], among?: { has(stem: Stem): boolean }): number {
  let sum = 0;
  for (const stem of stems) if (!among || among.has(stem)) sum += stem.weight;
  return sum;
}
