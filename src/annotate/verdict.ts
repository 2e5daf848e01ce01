import { KINDS, type Kind } from "../graph/profile.js";
import type { Situation } from "./features.js";
import type { Meant, Overlay } from "./overlay.js";
import type { Mention } from "./reading.js";
import type { Link } from "./results.js";
import type { Scorer } from "./scorer.js";

/** An entity that a mention may mean, with its chance. */
export interface Option extends Meant {
  readonly chance: number;
  /** As the reply shows it. */
  link(explain?: boolean): Link;
}

/** Scores have three decimals, and small ones three digits, so that a ranking keeps its order. */
export function rounded(score: number): number {
  return Math.abs(score) < 0.1 ? Number(score.toPrecision(3)) : Math.round(score * 1000) / 1000;
}

/** A mention's options in every graph, the likeliest first. What the overlay says is certain. */
export function optionsOf(
  { text, key }: Mention,
  situations: readonly Situation[],
  scorer: Scorer,
  overlay: Overlay,
): Option[] {
  const meant = overlay.meant(text, key);
  const options = situations.flatMap((situation) => {
    const { candidates, index } = situation.choice;
    const kg = index.graph.name;
    if (meant.some((entity) => entity.kg === kg)) return [];
    const chances = scorer.chances(situation);
    return candidates.map((candidate, i): Option => {
      const { id, label, kind, isco } = candidate.entity;
      const chance = chances[i]!;
      const link = (explain?: boolean): Link => {
        const match = scorer.isBroader(candidate, situation) ? "broader" : "same";
        if (!explain) return { kg, id, label, match, score: rounded(chance) };
        const shares = scorer
          .signals(candidate, situation)
          .map(([signal, share]) => [signal, Number(share.toFixed(2))]);
        return { kg, id, label, match, score: rounded(chance), signals: Object.fromEntries(shares) };
      };
      return { kg, id, label, kind, isco, number: candidate.number, chance, link };
    });
  });
  return [
    ...meant.map(certain),
    ...options.filter((option) => !overlay.blocks(key, option)).sort((a, b) => b.chance - a.chance),
  ];
}

function certain(meant: Meant): Option {
  const { kg, id, label } = meant;
  const link = (explain?: boolean): Link => ({
    kg,
    id,
    label,
    match: "same",
    score: 1,
    ...(explain && { signals: { overlay: 1 } }),
  });
  return { ...meant, chance: 1, link };
}

export function likeliestKind(chances: readonly number[]): Kind {
  return KINDS[chances.indexOf(Math.max(...chances))]!;
}
