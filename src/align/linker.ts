import type { MatchType } from "../graph/profile.js";
import type { Case } from "./evidence.js";
import type { Prediction } from "./prediction.js";
import { anyMatch, type Chances, type Scorer } from "./scorer.js";
import type { Terms } from "./terms.js";

/** A concept's candidates, those that are likeliest to match in any way first. */
export function predict(scorer: Scorer, { concept, candidates, evidence }: Case): Prediction[] {
  return scorer
    .chances(evidence)
    .map((chances, i) => ({ chances, candidate: candidates[i]! }))
    .sort((a, b) => anyMatch(b.chances) - anyMatch(a.chances))
    .map(({ chances, candidate }) => ({
      subject: concept.entity,
      object: candidate.entity,
      match: matchOf(chances, concept, candidate),
      confidence: chances.exact + chances.close,
    }));
}

function matchOf({ exact, close, broad }: Chances, concept: Terms, candidate: Terms): MatchType {
  const [label, other] = [concept.names[0]!.stems, candidate.names[0]!.stems];
  // "marine engineer" is a kind of "engineer".
  const qualifies = other.length > label.length && other.slice(-label.length).every((stem, i) => stem === label[i]);
  if (qualifies && exact + close < 0.5) return "narrow";
  if (broad > exact + close) return "broad";
  return exact > close ? "exact" : "close";
}
