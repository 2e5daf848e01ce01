import type { Prediction } from "./prediction.js";
import type { Terms } from "./terms.js";

/** APEx's baseline: the share of words that the concept's label has in common with a name, then popularity. */
export function predictByJaccard(concept: Terms, candidates: readonly Terms[]): Prediction[] {
  const label = new Set(concept.names[0]!.key.split(" "));
  const overlap = (key: string) => {
    const words = new Set(key ? key.split(" ") : []);
    const shared = [...words].filter((word) => label.has(word)).length;
    return shared / (label.size + words.size - shared);
  };
  return candidates
    .map(({ entity, names }) => ({ entity, confidence: Math.max(...names.map(({ key }) => overlap(key))) }))
    .filter(({ confidence }) => confidence > 0)
    .sort((a, b) => b.confidence - a.confidence || b.entity.popularity - a.entity.popularity)
    .map(({ entity, confidence }) => ({
      subject: concept.entity,
      object: entity,
      match: confidence === 1 ? "exact" : "close",
      confidence,
    }));
}
