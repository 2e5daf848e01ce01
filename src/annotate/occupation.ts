import { phraseOptions } from "./link-phrases.js";
import { rankingOf } from "./ranking.js";
import type { AnnotateRequest } from "./requests.js";
import type { Annotation, Occupation } from "./results.js";
import { type Option, rounded } from "./verdict.js";
import type { Workbench } from "./workbench.js";

/** A mention of an occupation, with what it may mean. */
export interface Vote {
  readonly annotation: Pick<Annotation, "section">;
  readonly options: readonly Option[];
}

/** An ad names its own occupation in its title, or else first. Later ones are often former roles or colleagues. */
const TITLE_WEIGHT = 4;
const LEAST_CHANCE = 0.2;

/** The occupation that the ad is for, among those that its mentions may mean. */
export function occupationOf(votes: readonly Vote[]): Occupation | null {
  const totals = new Map<string, { option: Option; weight: number }>();
  for (const [place, { annotation, options }] of votes.entries()) {
    const weight = (annotation.section === "title" ? TITLE_WEIGHT : 1) / (place + 1);
    for (const option of options.filter(({ kind }) => kind === "occupation")) {
      const total = totals.get(option.id) ?? { option, weight: 0 };
      totals.set(option.id, {
        option: option.chance > total.option.chance ? option : total.option,
        weight: total.weight + weight * option.chance,
      });
    }
  }
  const [best] = [...totals.values()].sort((a, b) => b.weight - a.weight);
  if (!best || best.option.chance < LEAST_CHANCE) return null;
  const { id, label, isco, chance } = best.option;
  return { id, label, isco: isco ?? null, score: rounded(chance) };
}

/** The vote of a title as a whole, for one in which no mention is clearly an occupation: "Internship Marketing". */
export async function titleVote(
  { title, kgs }: AnnotateRequest,
  votes: readonly Vote[],
  workbench: Workbench,
): Promise<Vote[]> {
  if (!title || occupationOf(votes.filter(({ annotation }) => annotation.section === "title"))) return [];
  const ranking = rankingOf({ kind: "occupation", kgs, language: "en" }, workbench.linker);
  const options = (await phraseOptions(title, ranking, [], workbench)).filter(ranking.isWanted);
  return [{ annotation: { section: "title" }, options }];
}
