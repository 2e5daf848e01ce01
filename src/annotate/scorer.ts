import { Perceptron, type PerceptronWeights } from "../model/perceptron.js";
import { sigmoid, softmax } from "../model/vectors.js";
import type { GraphRole } from "../snapshot/info.js";
import { CANDIDATE_FEATURES, type Features, MENTION_FEATURES, type Situation } from "./features.js";
import type { Candidate } from "./leads.js";
import type { Mode } from "./requests.js";

/** The last two are `exact` with no knowledge of job ads: for the built-in encoder, and for a stock one's lower cosines. */
export type ScorerName = Mode | "general" | "stock";

export type ScorerWeights = Record<GraphRole | "mention" | "broader", PerceptronWeights>;

export function featuresByName<Arguments extends unknown[]>(features: Features<Arguments>) {
  return new Map(
    Object.entries(features).flatMap(([signal, group]) =>
      Object.entries(group).map(([name, value]) => [name, { signal, value }] as const),
    ),
  );
}

/** A perceptron, tied to the features that it names. */
class Judge {
  readonly #perceptron: Perceptron;
  readonly #ofCandidate: (readonly [slot: number, value: (candidate: Candidate, situation: Situation) => number])[] =
    [];
  readonly #ofMention: (readonly [slot: number, value: (situation: Situation) => number])[] = [];
  readonly #signals: string[];
  readonly #values: Float64Array;

  constructor(weights: PerceptronWeights) {
    const [ofCandidate, ofMention] = [featuresByName(CANDIDATE_FEATURES), featuresByName(MENTION_FEATURES)];
    this.#perceptron = new Perceptron(weights);
    this.#values = new Float64Array(weights.inputs.length);
    this.#signals = weights.inputs.map((name, slot) => {
      if (ofCandidate.has(name)) this.#ofCandidate.push([slot, ofCandidate.get(name)!.value]);
      else this.#ofMention.push([slot, ofMention.get(name)!.value]);
      return (ofCandidate.get(name) ?? ofMention.get(name))!.signal;
    });
  }

  logits(candidates: readonly Candidate[], situation: Situation): number[] {
    if (candidates.length > 0) this.#fillMention(situation);
    return candidates.map((candidate) => {
      for (const [slot, value] of this.#ofCandidate) this.#values[slot] = value(candidate, situation);
      return this.#perceptron.logit(this.#values);
    });
  }

  /** For a perceptron that names no feature of a candidate. */
  mentionLogit(situation: Situation): number {
    this.#fillMention(situation);
    return this.#perceptron.logit(this.#values);
  }

  /** How far the logit falls when each signal's features take their usual values. */
  effects(candidate: Candidate, situation: Situation): [signal: string, effect: number][] {
    const [logit] = this.logits([candidate], situation);
    const { means } = this.#perceptron.weights;
    return [...new Set(this.#signals)].map((signal) => {
      const usual = this.#values.map((value, slot) => (this.#signals[slot] === signal ? means[slot]! : value));
      return [signal, logit! - this.#perceptron.logit(usual)];
    });
  }

  #fillMention(situation: Situation): void {
    for (const [slot, value] of this.#ofMention) this.#values[slot] = value(situation);
  }
}

/** Turns features into calibrated chances. Links are a conditional logit over a mention's candidates and "none". */
export class Scorer {
  readonly #judges: Record<GraphRole | "mention" | "broader", Judge>;

  constructor({ domain, background, mention, broader }: ScorerWeights) {
    this.#judges = {
      domain: new Judge(domain),
      background: new Judge(background),
      mention: new Judge(mention),
      broader: new Judge(broader),
    };
  }

  /** The chance of each candidate of the situation's choice. */
  chances(situation: Situation): number[] {
    const { candidates, index } = situation.choice;
    return softmax([...this.#judges[index.graph.role].logits(candidates, situation), 0]).slice(0, -1);
  }

  mentionChance(situation: Situation): number {
    return situation.given ? 1 : sigmoid(this.#judges.mention.mentionLogit(situation));
  }

  /** A background graph's item is the thing itself, or no link. */
  isBroader(candidate: Candidate, situation: Situation): boolean {
    return (
      situation.choice.index.graph.role === "domain" && this.#judges.broader.logits([candidate], situation)[0]! > 0
    );
  }

  /** Each signal's share of a candidate's logit. Their absolute values add up to 1. */
  signals(candidate: Candidate, situation: Situation): [signal: string, share: number][] {
    const effects = this.#judges[situation.choice.index.graph.role].effects(candidate, situation);
    const total = effects.reduce((sum, [, effect]) => sum + Math.abs(effect), Number.EPSILON);
    return effects.map(([signal, effect]) => [signal, effect / total]);
  }
}
