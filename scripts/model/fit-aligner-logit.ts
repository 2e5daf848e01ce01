/** Fits the aligner's conditional logit (src/align/scorer.ts) by Adam. The same examples give the same weights. */
import type { Evidence, ScorerWeights } from "../../src/align/scorer.js";
import type { PerceptronWeights } from "../../src/model/perceptron.js";
import { softmax } from "../../src/model/vectors.js";
import { seededRandom } from "../../src/prune/random.js";

export interface Example {
  readonly evidence: readonly Evidence[];
  /** For each candidate, whether it is one of the concept's best matches. */
  readonly right: readonly boolean[];
  /** `same` is exact or close. It marks a concept that is here because it has a match, and so teaches ranking alone. */
  readonly match: "exact" | "close" | "broad" | "narrow" | "none" | "same";
}

/** From five-fold cross-validation on the training labels. */
export const FIT = {
  hidden: 6,
  epochs: 30,
  batch: 32,
  rate: 0.03,
  decay: 3e-4,
  cueDecay: 3e-3,
  sameWeight: 0.5,
  fewestCues: 25,
};
const CELLS = ["exact", "close", "broad"];

interface Row {
  readonly values: Float64Array;
  /** Places in the vector of all weights. */
  readonly cues: readonly number[];
}

export function fitScorer(examples: readonly Example[], inputs: readonly string[]): ScorerWeights {
  const random = seededRandom(1);
  const all = examples.flatMap(({ evidence }) => evidence);
  const means = inputs.map((name) => all.reduce((sum, { features }) => sum + features[name]!, 0) / all.length);
  const cues = commonCues(examples);
  // One vector holds all weights: three linear parts and the hidden units, each with a bias; their outputs; the cues.
  const width = inputs.length + 1;
  const outputsAt = (3 + FIT.hidden) * width;
  const cuesAt = outputsAt + FIT.hidden;
  const cuePlaces = new Map(cues.map((cue, i) => [cue, cuesAt + i]));
  const weights = Float64Array.from({ length: cuesAt + cues.length }, (_, i) =>
    i >= 3 * width && i < cuesAt ? (random() - 0.5) / 2 : 0,
  );
  const gradient = new Float64Array(weights.length);
  const rows = examples.map(({ evidence }) =>
    evidence.map(
      ({ features, cues }): Row => ({
        values: Float64Array.of(...inputs.map((name, i) => features[name]! - means[i]!), 1),
        cues: cues.flatMap((cue) => cuePlaces.get(cue) ?? []),
      }),
    ),
  );

  function dot(unit: number, { values }: Row): number {
    let sum = 0;
    for (let i = 0; i < width; i++) sum += weights[unit * width + i]! * values[i]!;
    return sum;
  }
  function push(unit: number, { values }: Row, amount: number): void {
    for (let i = 0; i < width; i++) gradient[unit * width + i]! += amount * values[i]!;
  }
  function addGradient({ right, match }: Example, candidates: readonly Row[]): void {
    const units = candidates.map((row) => Array.from({ length: FIT.hidden }, (_, h) => Math.max(0, dot(3 + h, row))));
    const logits = candidates.flatMap((row, c) => {
      const hidden = units[c]!.reduce((sum, value, h) => sum + value * weights[outputsAt + h]!, 0);
      const close = row.cues.reduce((sum, place) => sum + weights[place]!, dot(0, row) + hidden);
      return [close + dot(1, row), close, match === "same" ? -Infinity : close + dot(2, row)];
    });
    logits.push(match === "same" ? -Infinity : 0);
    const isRight = (cell: number) =>
      cell === logits.length - 1
        ? !right.includes(true)
        : right[Math.floor(cell / 3)] && (match === "same" || match === CELLS[cell % 3]);
    const wanted = softmax(logits.map((logit, cell) => (isRight(cell) ? logit : -Infinity)));
    const errors = softmax(logits).map((p, cell) => (p - wanted[cell]!) * (match === "same" ? FIT.sameWeight : 1));
    for (const [c, row] of candidates.entries()) {
      const error = errors[3 * c]! + errors[3 * c + 1]! + errors[3 * c + 2]!;
      push(0, row, error);
      push(1, row, errors[3 * c]!);
      push(2, row, errors[3 * c + 2]!);
      for (const place of row.cues) gradient[place]! += error;
      for (const [h, value] of units[c]!.entries()) {
        gradient[outputsAt + h]! += error * value;
        if (value > 0) push(3 + h, row, error * weights[outputsAt + h]!);
      }
    }
  }

  const usable = [...examples.keys()].filter((i) => examples[i]!.match !== "same" || examples[i]!.right.includes(true));
  const steps = Math.ceil((FIT.epochs * usable.length) / FIT.batch);
  const [first, second] = [new Float64Array(weights.length), new Float64Array(weights.length)];
  for (let step = 1; step <= steps; step++) {
    gradient.fill(0);
    for (let n = 0; n < FIT.batch; n++) {
      const i = usable[Math.floor(random() * usable.length)]!;
      addGradient(examples[i]!, rows[i]!);
    }
    const rate = (FIT.rate * (1 - step / steps) * Math.sqrt(1 - 0.999 ** step)) / (1 - 0.9 ** step);
    for (let i = 0; i < weights.length; i++) {
      const slope = gradient[i]! / FIT.batch + (i < cuesAt ? FIT.decay : FIT.cueDecay) * weights[i]!;
      first[i] = 0.9 * first[i]! + 0.1 * slope;
      second[i] = 0.999 * second[i]! + 0.001 * slope * slope;
      weights[i]! -= (rate * first[i]!) / (Math.sqrt(second[i]!) + 1e-8);
    }
  }

  const round = (value: number) => Number(value.toFixed(3));
  /** Its weights, then its bias for inputs that are not centred. */
  const unit = (index: number) => {
    const own = [...weights.subarray(index * width, (index + 1) * width - 1)];
    return [...own, own.reduce((bias, weight, i) => bias - weight * means[i]!, weights[(index + 1) * width - 1]!)];
  };
  const part = (index: number, hidden: number): PerceptronWeights => ({
    inputs,
    means: means.map(round),
    linear: unit(index).slice(0, -1).map(round),
    bias: round(unit(index).at(-1)!),
    hidden: Array.from({ length: hidden }, (_, h) => [...unit(3 + h), weights[outputsAt + h]!].map(round)),
  });
  return {
    base: part(0, FIT.hidden),
    exact: part(1, 0),
    broad: part(2, 0),
    cues: cues
      .map((cue, i) => [cue, round(weights[cuesAt + i]!)] as const)
      .filter(([, weight]) => Math.abs(weight) > 0.02),
  };
}

function commonCues(examples: readonly Example[]): string[] {
  const counts = new Map<string, number>();
  for (const { evidence } of examples) {
    for (const cue of new Set(evidence.flatMap(({ cues }) => cues))) counts.set(cue, (counts.get(cue) ?? 0) + 1);
  }
  return [...counts.keys()].filter((cue) => counts.get(cue)! >= FIT.fewestCues).sort();
}
