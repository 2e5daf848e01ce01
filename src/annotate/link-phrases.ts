import { nameKey } from "../text/name-key.js";
import type { Workbench } from "./annotator.js";
import type { Ranking } from "./ranking.js";
import type { Ranked } from "./results.js";
import { optionsOf, rounded } from "./verdict.js";

/** Enough that asking for fewer entities changes no score by much. */
const LEAST_SHORTLIST = 20;

/** The entities that a bare phrase or job title may mean, the likeliest first. */
export async function linkPhrase(phrase: string, ranking: Ranking, workbench: Workbench): Promise<Ranked[]> {
  const { linker, scorers, overlay, checkpoint } = workbench;
  const { limit, kind, language, support, isWanted } = ranking;
  if (support === "names") return spelledLike(phrase, ranking, workbench);
  const { info } = linker.lexicon.snapshot;
  const text = phrase.trim();
  const whole = [{ start: 0, end: text.length }];
  const settings = {
    // The whole phrase is the mention, so the search by meaning needs no tagger, and serves any domain.
    mode: "semantic",
    language,
    alignment: true,
    shortlist: Math.max(limit, LEAST_SHORTLIST),
    ...{ kind, overlay, checkpoint },
  } as const;
  const scorer = scorers.of(linker.modeFor(undefined, support), info.domain);
  for await (const { situations } of linker.link({ text, sentences: whole, given: whole }, settings)) {
    if (!situations[0]) break;
    const ranked = optionsOf(situations[0], scorer, overlay).filter(isWanted).slice(0, limit);
    return ranked.map(({ kg, id, label, chance }) => ({ kg, id, label, score: rounded(chance) }));
  }
  return [];
}

/** Without the network, the score is only how alike the phrase and the nearest name are spelled. */
function spelledLike(phrase: string, { limit, language, isWanted }: Ranking, { linker, overlay }: Workbench): Ranked[] {
  const { lexicon } = linker;
  const key = nameKey(phrase);
  const kgOf = (entity: number) => lexicon.snapshot.graphOf(entity).name;
  const similar = lexicon
    .grams(language)
    .similar(key, 2 * limit, ({ entity, kind }) => isWanted({ kg: kgOf(entity), kind }));
  const meant = overlay
    .meant(phrase, key)
    .filter(isWanted)
    .map(({ kg, id, label }) => ({ kg, id, label, score: 1 }));
  const others = similar
    .map(({ entity, cosine }) => {
      const { id, label } = lexicon.linkable(entity);
      return { kg: kgOf(entity), id, label, score: rounded(cosine) };
    })
    .filter(({ kg, id }) => !overlay.blocks(key, { kg, id }) && !meant.some((sure) => sure.id === id));
  return [...meant, ...others].slice(0, limit);
}
