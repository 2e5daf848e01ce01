import type { EntityStore } from "../../snapshot/entity-store.js";
import { nameKey } from "../../text/name-key.js";
import { hashText } from "../hash.js";

const LONGEST_PHRASE_WORDS = 3;
/** ESCO has under a million phrases, so few share a slot. */
const SLOT_MASK = 2 ** 24 - 1;
const MOST_COUNT = 255;

export function wordsOf(text: string): string[] {
  const key = nameKey(text);
  return key ? key.split(" ") : [];
}

/** Counts the concepts whose names or description use each short phrase, in a table of fixed size. */
export function countPhrases(domains: readonly EntityStore[]): (words: readonly string[]) => number {
  const counts = new Uint8Array(SLOT_MASK + 1);
  for (const store of domains) {
    for (const { description, mentions } of store.entities(store.info.graphs[0]!)) {
      const slots = new Set<number>();
      for (const words of [description, ...mentions.map(({ text }) => text)].map(wordsOf)) {
        for (let from = 0; from < words.length; from++) {
          let hash = 0;
          for (const word of words.slice(from, from + LONGEST_PHRASE_WORDS)) {
            hash = hashText(word, hash);
            slots.add(hash & SLOT_MASK);
          }
        }
      }
      for (const slot of slots) if (counts[slot]! < MOST_COUNT) counts[slot]!++;
    }
  }
  return (words) =>
    words.length > LONGEST_PHRASE_WORDS
      ? 0
      : counts[words.reduce((hash, word) => hashText(word, hash), 0) & SLOT_MASK]!;
}
