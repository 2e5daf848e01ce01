import { readFileSync } from "node:fs";
import { softmax } from "../model/vectors.js";
import { packageFile } from "../package-files.js";
import type { Features } from "./word-features.js";

/** A narrower entity is rarely a concept's best match, so the labels have none. */
export type Chances = Record<"exact" | "close" | "broad", number>;

export interface Evidence {
  readonly features: Features;
  readonly cues: readonly string[];
}

/** What a unit adds to the logits of all three match types, and what it adds besides to those of two. */
export type Weight = readonly [all: number, exact: number, broad: number];

export interface ScorerWeights {
  readonly bias: Weight;
  readonly features: Readonly<Record<string, Weight>>;
  readonly cues: Readonly<Record<string, number>>;
}

/**
 * `words` shortlists. `tuned` and `stock` rank a background graph, by encoder. `jobs` ranks a domain graph of
 * occupations or skills with the built-in network, and `other` any other domain graph.
 */
export type AlignerWeights = Record<"words" | "tuned" | "stock" | "jobs" | "other", ScorerWeights>;

/** Written by scripts/model/fit-aligner.ts. */
export function builtInWeights(): AlignerWeights {
  return JSON.parse(readFileSync(packageFile("models/aligner.json"), "utf8")) as AlignerWeights;
}

/** A conditional logit over a concept's candidates, each with each match type, and "none", whose logit is 0. */
export class Scorer {
  readonly #bias: Weight;
  readonly #features: readonly { name: string; weight: Weight }[];
  readonly #cues: ReadonlyMap<string, number>;

  constructor({ bias, features, cues }: ScorerWeights) {
    this.#bias = bias;
    this.#features = Object.entries(features).map(([name, weight]) => ({ name, weight }));
    this.#cues = new Map(Object.entries(cues));
  }

  /** For each candidate and match type, the chance that this is the concept's best match. */
  chances(candidates: readonly Evidence[]): Chances[] {
    const logits = [0];
    for (const { features, cues } of candidates) {
      let [all, exact, broad] = this.#bias;
      for (const { name, weight } of this.#features) {
        const value = features[name]!;
        all += weight[0] * value;
        exact += weight[1] * value;
        broad += weight[2] * value;
      }
      for (const cue of cues) all += this.#cues.get(cue) ?? 0;
      logits.push(all + exact, all, all + broad);
    }
    const all = softmax(logits);
    return candidates.map((_, i) => ({ exact: all[3 * i + 1]!, close: all[3 * i + 2]!, broad: all[3 * i + 3]! }));
  }
}

/** The chance of being the best match, of whatever type. */
export function anyMatch({ exact, close, broad }: Chances): number {
  return exact + close + broad;
}
