import { addTo, cosine, type PackedVector } from "../../model/vectors.js";
import { seededRandom } from "../random.js";

/** Sparse features, as hashes with their values, and a unit vector if there is one. */
export interface Features {
  readonly hashes: readonly number[];
  readonly values: readonly number[];
  readonly vector?: PackedVector;
}

export interface Example {
  readonly features: Features;
  readonly positive: boolean;
  /** What a mistake on it costs, against the size of the weights. */
  readonly cost: number;
}

const SLOT_MASK = 2 ** 20 - 1;
/** At the costs used here, more passes change no ranking that matters. */
const PASSES = 10;

/**
 * A linear support vector machine with a squared loss, by dual coordinate descent (Hsieh et al., ICML 2008), which
 * needs no learning rate. The function that it returns is higher for what is more like the positive examples.
 */
export function trainClassifier(examples: readonly Example[]): (features: Features) => number {
  const sparse = new Float32Array(SLOT_MASK + 1);
  const dense = new Float32Array(examples[0]?.features.vector?.values.length ?? 0);

  function score({ hashes, values, vector }: Features): number {
    let sum = vector ? cosine(dense, vector) : 0;
    for (let i = 0; i < hashes.length; i++) sum += sparse[hashes[i]! & SLOT_MASK]! * values[i]!;
    return sum;
  }

  const random = seededRandom(1);
  const rows = examples.map((example) => ({ example, dual: 0, order: 0 }));
  for (let pass = 0; pass < PASSES; pass++) {
    for (const row of rows) row.order = random();
    for (const row of rows.sort((a, b) => a.order - b.order)) {
      const { features, positive, cost } = row.example;
      const { hashes, values, vector } = features;
      const sign = positive ? 1 : -1;
      const ridge = 1 / (2 * cost);
      const squares = values.reduce((sum, value) => sum + value * value, vector ? 1 : 0);
      const dual = Math.max(0, row.dual - (sign * score(features) - 1 + ridge * row.dual) / (squares + ridge));
      const step = sign * (dual - row.dual);
      if (step === 0) continue;
      row.dual = dual;
      for (let i = 0; i < hashes.length; i++) sparse[hashes[i]! & SLOT_MASK]! += step * values[i]!;
      if (vector) addTo(dense, vector.values, step * vector.scale);
    }
  }
  return score;
}
