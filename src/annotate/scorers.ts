import { Perceptron, type PerceptronWeights } from "../model/perceptron.js";
import type { Linker } from "./linker.js";
import type { Mode } from "./requests.js";
import { Scorer, type ScorerName, type ScorerWeights } from "./scorer.js";

/** The content of models/scorers.json. */
export type ScorersFile = Record<ScorerName, ScorerWeights> & { readonly rank: PerceptronWeights };

function scorerNameOf(mode: Mode, { encoder, lexicon }: Linker): ScorerName {
  if (mode !== "exact") return mode;
  if (!encoder.tuned) return "stock";
  return lexicon.snapshot.info.domain === "other" ? "general" : mode;
}

export class Scorers {
  readonly rank: Perceptron;
  readonly #file: ScorersFile;
  readonly #scorers = new Map<ScorerName, Scorer>();

  constructor(file: ScorersFile) {
    this.#file = file;
    this.rank = new Perceptron(file.rank);
  }

  of(mode: Mode, linker: Linker): Scorer {
    const name = scorerNameOf(mode, linker);
    if (!this.#scorers.has(name)) this.#scorers.set(name, new Scorer(this.#file[name]));
    return this.#scorers.get(name)!;
  }
}
