import { readFileSync } from "node:fs";
import { Perceptron, type PerceptronWeights } from "../model/perceptron.js";
import { softmax } from "../model/vectors.js";
import { packageFile } from "../package-files.js";
import type { Features } from "./word-features.js";

/** A narrower entity is rarely a concept's best match, so the labels have none. */
export type Chances = Record<"exact" | "close" | "broad", number>;

export interface Evidence {
  readonly features: Features;
  readonly cues: readonly string[];
}

/** `base` and the cues give the logit of a close match. `exact` and `broad` are added to it for those types. */
export interface ScorerWeights extends Record<"base" | "exact" | "broad", PerceptronWeights> {
  readonly cues: readonly (readonly [cue: string, weight: number])[];
}

/** `words` shortlists. The others rank: a background graph with either encoder, and a domain graph. */
export type AlignerWeights = Record<"words" | "tuned" | "stock" | "domain", ScorerWeights>;

/** Written by scripts/model/fit-aligner.ts. */
export function builtInWeights(): AlignerWeights {
  return JSON.parse(readFileSync(packageFile("models/aligner.json"), "utf8")) as AlignerWeights;
}

/** A conditional logit over a concept's candidates, each with each match type, and "none". */
export class Scorer {
  readonly #parts: Record<"base" | "exact" | "broad", Perceptron>;
  readonly #cues: ReadonlyMap<string, number>;

  constructor({ base, exact, broad, cues }: ScorerWeights) {
    this.#parts = { base: new Perceptron(base), exact: new Perceptron(exact), broad: new Perceptron(broad) };
    this.#cues = new Map(cues);
  }

  /** For each candidate and match type, the chance that this is the concept's best match. */
  chances(candidates: readonly Evidence[]): Chances[] {
    const { base, exact, broad } = this.#parts;
    const { inputs } = base.weights;
    const values = new Float64Array(inputs.length);
    const logits = [0];
    for (const { features, cues } of candidates) {
      for (let i = 0; i < inputs.length; i++) values[i] = features[inputs[i]!]!;
      const close = cues.reduce((sum, cue) => sum + (this.#cues.get(cue) ?? 0), base.logit(values));
      logits.push(close + exact.logit(values), close, close + broad.logit(values));
    }
    const all = softmax(logits);
    return candidates.map((_, i) => ({ exact: all[3 * i + 1]!, close: all[3 * i + 2]!, broad: all[3 * i + 3]! }));
  }
}

/** The chance of being the best match, of whatever type. */
export function anyMatch({ exact, close, broad }: Chances): number {
  return exact + close + broad;
}
