/** As scripts/model/fit_scorers.py writes them. Scaling of the inputs is folded into the weights. */
export interface PerceptronWeights {
  /** The names of its features, in order. */
  readonly inputs: readonly string[];
  /** Each feature's mean in training. */
  readonly means: readonly number[];
  readonly linear: readonly number[];
  readonly bias: number;
  /** For each hidden unit: its weights, its bias, and its weight in the output. */
  readonly hidden: readonly (readonly number[])[];
}

/** A linear model plus one hidden layer of rectified units, giving a logit. */
export class Perceptron {
  readonly #linear: Float64Array;
  readonly #hidden: Float64Array;

  constructor(readonly weights: PerceptronWeights) {
    this.#linear = Float64Array.from(weights.linear);
    this.#hidden = Float64Array.from(weights.hidden.flat());
  }

  logit(features: Float64Array): number {
    const linear = this.#linear;
    const hidden = this.#hidden;
    const width = linear.length;
    let logit = this.weights.bias;
    for (let i = 0; i < width; i++) logit += linear[i]! * features[i]!;
    for (let at = 0; at < hidden.length; at += width + 2) {
      let sum = hidden[at + width]!;
      for (let i = 0; i < width; i++) sum += hidden[at + i]! * features[i]!;
      if (sum > 0) logit += sum * hidden[at + width + 1]!;
    }
    return logit;
  }
}
