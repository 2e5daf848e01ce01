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

/** A doubtful pair's type comes from its labels where they tell, and is otherwise at most `close`. */
function matchOf({ exact, close, broad }: Chances, concept: Terms, candidate: Terms): MatchType {
  if (exact + close >= 0.5) return exact > close ? "exact" : "close";
  if (qualifies(candidate, concept)) return "narrow";
  return broad > exact + close || qualifies(concept, candidate) ? "broad" : "close";
}

/** "marine engineer" qualifies "engineer". */
function qualifies(longer: Terms, shorter: Terms): boolean {
  return longer.names[0]!.key.endsWith(` ${shorter.names[0]!.key}`);
}
