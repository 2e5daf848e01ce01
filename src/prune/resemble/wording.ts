import type { Entity, EntityStore } from "../../snapshot/entity-store.js";
import { hashText } from "../hash.js";
import type { Features } from "./classifier.js";
import { countPhrases, wordsOf } from "./phrases.js";

/** The length of each bag of words, where a single mark has 1. Long descriptions then weigh no more than short ones. */
const BAG_LENGTH = 2;
const SHAPE_CHARS = 12;
const COSINE_STEPS = 10;
const [MARK, WORD, GLOSS_WORD, TYPE] = [1, 2, 3, 4];

/**
 * What can be told about an entity without encoding it. No feature favours any domain: which words, shapes and ages
 * mark the wanted entities is learnt from the seeds at each build.
 */
export function wordingFeatures(
  domains: readonly EntityStore[],
  nearby: ReadonlyMap<number, number>,
): (entity: Entity) => Features {
  const uses = countPhrases(domains);
  return ({ number, id, label, description, types, mentions, popularity }) => {
    const name = wordsOf(label);
    const gloss = wordsOf(`${description} ${types.join(" ")}`);
    const head = name.at(-1) ?? "";
    const common = /^\p{Ll}/u.test(label);
    const bare = gloss.length === 0;
    // Wikidata numbers its items in order of creation, and the basic concepts came first.
    const age = magnitude(Number(/\d{1,15}$/.exec(id)?.[0] ?? 0));
    const marks = [
      "any",
      `shape ${shapeOf(label)}`,
      `words ${Math.min(name.length, 6)} ${common}`,
      `told ${description !== ""} ${types.length > 0} ${common}`,
      `ending ${head.slice(-3)}`,
      `age ${age} ${bare}`,
      `popularity ${magnitude(popularity)} ${common}`,
      `names ${magnitude(mentions.length)}`,
      `label used ${magnitude(uses(name))} ${common} ${name.length > 1}`,
      `head used ${magnitude(uses([head]))}`,
      `rarest word used ${magnitude(name.reduce((least, word) => Math.min(least, uses([word])), Infinity))} ${common}`,
      `cosine ${Math.floor(COSINE_STEPS * (nearby.get(number) ?? -1))}`,
    ];
    const hashes = marks.map((mark) => hashText(mark, MARK));
    const values = marks.map(() => 1);
    const addBag = (kind: number, words: readonly string[]) => {
      const distinct = new Set(words);
      for (const word of distinct) {
        hashes.push(hashText(word, kind));
        values.push(BAG_LENGTH / Math.sqrt(distinct.size));
      }
    };
    addBag(WORD, [...name, ...gloss]);
    addBag(GLOSS_WORD, gloss);
    addBag(TYPE, [...types, ...gloss.slice(0, 1)]);
    return { hashes, values };
  };
}

function magnitude(value: number): number {
  return Math.floor(Math.log2(1 + value));
}

/** "PostgreSQL 16" is "AaaAA 00". */
function shapeOf(label: string): string {
  return label
    .replace(/[a-z]/g, "a")
    .replace(/[A-Z]/g, "A")
    .replace(/\d/g, "0")
    .replace(/[^ -~]/g, "u")
    .replace(/(.)\1+/g, "$1$1")
    .slice(0, SHAPE_CHARS);
}
