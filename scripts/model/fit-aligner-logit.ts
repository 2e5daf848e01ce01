/** Fits the aligner's conditional logit (src/align/scorer.ts) by Adam. The same examples give the same weights. */
import type { Evidence, ScorerWeights, Weight } from "../../src/align/scorer.js";
import { softmax } from "../../src/model/vectors.js";

export interface Example {
  readonly evidence: readonly Evidence[];
  /** For each candidate, whether it is one of the concept's best matches. */
  readonly right: readonly boolean[];
  /** `same` is exact or close. It marks a concept that is here because it has a match, and so teaches ranking alone. */
  readonly match: "exact" | "close" | "broad" | "narrow" | "none" | "same";
}

/**
 * From cross-validation on the training labels, where neither a hidden layer nor more steps ranked better.
 * The development set chose between those ties.
 */
const FIT = { steps: 100, rate: 0.3, decay: 1.5e-4, cueDecay: 3e-3, sameWeight: 0.5, fewestCues: 25 };
/** A cue that weighs less is left out of the file. */
const LIGHTEST_CUE = 0.02;
const CELLS = ["exact", "close", "broad"];

interface Row {
  /** The centred features, then 1 for the bias. */
  readonly values: Float64Array;
  /** Places among the weights. */
  readonly cues: readonly number[];
}

export function fitScorer(examples: readonly Example[], names: readonly string[]): ScorerWeights {
  const usable = examples.filter(({ match, right }) => match !== "same" || right.includes(true));
  const all = usable.flatMap(({ evidence }) => evidence);
  const means = names.map((name) => all.reduce((sum, { features }) => sum + features[name]!, 0) / all.length);
  // One vector holds the three weights of each feature and of the bias, then the weight of each cue.
  const cuesAt = 3 * (names.length + 1);
  const cues = new Map(commonCues(usable).map((cue, i) => [cue, cuesAt + i]));
  const rowOf = (candidate: Evidence): Row => ({
    values: Float64Array.of(...names.map((name, i) => candidate.features[name]! - means[i]!), 1),
    cues: candidate.cues.flatMap((cue) => cues.get(cue) ?? []),
  });
  const rows = usable.map(({ evidence }) => evidence.map(rowOf));

  const weights = minimise(cuesAt + cues.size, (weights) => {
    const gradient = new Float64Array(weights.length);
    for (const [i, example] of usable.entries()) addGradient(gradient, weights, example, rows[i]!);
    return gradient.map((sum, i) => sum / usable.length + (i < cuesAt ? FIT.decay : FIT.cueDecay) * weights[i]!);
  });

  const round = (value: number) => Number(value.toFixed(3));
  const triple = (value: (part: number) => number): Weight => [round(value(0)), round(value(1)), round(value(2))];
  const heavy = [...cues].filter(([, place]) => Math.abs(weights[place]!) >= LIGHTEST_CUE);
  return {
    bias: triple((part) =>
      means.reduce((sum, mean, i) => sum - mean * weights[3 * i + part]!, weights[cuesAt - 3 + part]!),
    ),
    features: Object.fromEntries(names.map((name, i) => [name, triple((part) => weights[3 * i + part]!)])),
    cues: Object.fromEntries(heavy.map(([cue, place]) => [cue, round(weights[place]!)])),
  };
}

/** Of minus the log of the chance that all right answers have together. */
function addGradient(gradient: Float64Array, weights: Float64Array, { right, match }: Example, rows: readonly Row[]) {
  const ranksOnly = match === "same";
  const logits: number[] = [];
  for (const { values, cues } of rows) {
    let [all, exact, broad] = [0, 0, 0];
    for (let i = 0; i < values.length; i++) {
      all += weights[3 * i]! * values[i]!;
      exact += weights[3 * i + 1]! * values[i]!;
      broad += weights[3 * i + 2]! * values[i]!;
    }
    for (const place of cues) all += weights[place]!;
    logits.push(all + exact, all, ranksOnly ? -Infinity : all + broad);
  }
  logits.push(ranksOnly ? -Infinity : 0);
  const isRight = (cell: number) =>
    cell === logits.length - 1
      ? !right.includes(true)
      : right[Math.floor(cell / 3)] && (ranksOnly || match === CELLS[cell % 3]);
  const wanted = softmax(logits.map((logit, cell) => (isRight(cell) ? logit : -Infinity)));
  const errors = softmax(logits).map((chance, cell) => (chance - wanted[cell]!) * (ranksOnly ? FIT.sameWeight : 1));
  for (const [row, { values, cues }] of rows.entries()) {
    const [exact, close, broad] = [errors[3 * row]!, errors[3 * row + 1]!, errors[3 * row + 2]!];
    for (let i = 0; i < values.length; i++) {
      gradient[3 * i]! += (exact + close + broad) * values[i]!;
      gradient[3 * i + 1]! += exact * values[i]!;
      gradient[3 * i + 2]! += broad * values[i]!;
    }
    for (const place of cues) gradient[place]! += exact + close + broad;
  }
}

/** Adam (Kingma and Ba 2015) with its published constants, and a rate that falls to zero. */
function minimise(size: number, gradientAt: (weights: Float64Array) => Float64Array): Float64Array {
  const [weights, first, second] = [new Float64Array(size), new Float64Array(size), new Float64Array(size)];
  for (let step = 1; step <= FIT.steps; step++) {
    const rate = (FIT.rate * (1 - step / FIT.steps) * Math.sqrt(1 - 0.999 ** step)) / (1 - 0.9 ** step);
    for (const [i, slope] of gradientAt(weights).entries()) {
      first[i] = 0.9 * first[i]! + 0.1 * slope;
      second[i] = 0.999 * second[i]! + 0.001 * slope * slope;
      weights[i]! -= (rate * first[i]!) / (Math.sqrt(second[i]!) + 1e-8);
    }
  }
  return weights;
}

function commonCues(examples: readonly Example[]): string[] {
  const counts = new Map<string, number>();
  for (const { evidence } of examples) {
    for (const cue of new Set(evidence.flatMap(({ cues }) => cues))) counts.set(cue, (counts.get(cue) ?? 0) + 1);
  }
  return [...counts.keys()].filter((cue) => counts.get(cue)! >= FIT.fewestCues).sort();
}
