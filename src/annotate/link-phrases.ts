import type { Workbench } from "./annotator.js";
import type { Ranking } from "./ranking.js";
import type { Ranked } from "./results.js";
import { optionsOf, rounded } from "./verdict.js";

/** Enough that asking for fewer entities changes no score by much. */
const LEAST_SHORTLIST = 20;

/** The entities that a bare phrase or job title may mean, the likeliest first. */
export async function linkPhrase(
  phrase: string,
  { limit, kind, isWanted }: Ranking,
  workbench: Workbench,
): Promise<Ranked[]> {
  const { linker, scorers, overlay, checkpoint } = workbench;
  const { info } = linker.lexicon.snapshot;
  const text = phrase.trim();
  const whole = [{ start: 0, end: text.length }];
  const settings = {
    // The whole phrase is the mention, so the search by meaning needs no tagger, and serves any domain.
    mode: "semantic",
    language: info.graphs[0]!.languages[0]!,
    alignment: true,
    shortlist: Math.max(limit, LEAST_SHORTLIST),
    ...{ kind, overlay, checkpoint },
  } as const;
  const scorer = scorers.of(linker.modeFor(undefined), info.domain);
  for await (const { situations } of linker.link({ text, sentences: whole, given: whole }, settings)) {
    if (!situations[0]) break;
    const ranked = optionsOf(situations[0], scorer, overlay).filter(isWanted).slice(0, limit);
    return ranked.map(({ kg, id, label, chance }) => ({ kg, id, label, score: rounded(chance) }));
  }
  return [];
}
