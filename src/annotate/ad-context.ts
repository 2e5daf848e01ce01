import { addTo, normalised } from "../model/vectors.js";
import type { Choice } from "./candidates.js";
import type { Candidate } from "./leads.js";
import type { Lexicon } from "./lexicon.js";
import type { Passage } from "./passages.js";

/** A first guess below this says nothing about the ad. */
const LEAST_GUESS = 0.3;

/** What the rest of an ad says for a candidate, judged by each other phrase's first guess. */
export class AdContext {
  /** The mean of the ad's sentences. */
  readonly topic: Float32Array | undefined;
  readonly #guesses = new Map<string, Candidate>();
  readonly #entities = new Map<number, number>();
  readonly #neighbours = new Map<number, number>();
  readonly #types = new Map<string, number>();
  readonly #ofOccupation = new Set<number>();

  constructor({ sentences }: Passage, choices: readonly (readonly Choice[])[], lexicon: Lexicon) {
    if (sentences[0]) {
      this.topic = new Float32Array(sentences[0].vector.length);
      for (const { vector } of sentences) addTo(this.topic, vector);
      normalised(this.topic);
    }
    for (const choice of choices.flat()) {
      const [best] = choice.candidates;
      if (!best || best.guess < LEAST_GUESS || this.#guesses.has(phraseOf(choice))) continue;
      this.#guesses.set(phraseOf(choice), best);
      const neighbours = lexicon.neighbours(best.number);
      add(this.#entities, best.number, best.guess);
      for (const neighbour of neighbours) add(this.#neighbours, neighbour, best.guess);
      for (const type of best.entity.types) add(this.#types, type, best.guess);
      // An ad names its own occupation first.
      if (best.entity.kind === "occupation" && this.#ofOccupation.size === 0) {
        for (const neighbour of neighbours) this.#ofOccupation.add(neighbour);
      }
    }
  }

  /** How much other phrases mean the same entity. */
  repeats({ number }: Candidate, choice: Choice): number {
    const own = this.#guesses.get(phraseOf(choice));
    return Math.max(0, (this.#entities.get(number) ?? 0) - (own?.number === number ? own.guess : 0));
  }

  /** How much the ad mentions the entity's neighbours in the graph. */
  neighbours({ number }: Candidate): number {
    return this.#neighbours.get(number) ?? 0;
  }

  /** How much other phrases mean entities of one of its types. */
  fellows({ entity }: Candidate, choice: Choice): number {
    const own = this.#guesses.get(phraseOf(choice));
    let most = 0;
    for (const type of entity.types) {
      most = Math.max(most, (this.#types.get(type) ?? 0) - (own?.entity.types.includes(type) ? own.guess : 0));
    }
    return most;
  }

  isOfOccupation({ number }: Candidate): boolean {
    return this.#ofOccupation.has(number);
  }
}

function phraseOf({ index, mention }: Choice): string {
  return `${index.graph.name} ${mention.key}`;
}

function add<Key>(totals: Map<Key, number>, key: Key, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}
