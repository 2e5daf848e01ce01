import { nameKey } from "../text/name-key.js";
import type { Ranking } from "./ranking.js";
import { type Option, optionsOf } from "./verdict.js";
import type { Workbench } from "./workbench.js";

/** An entity with its chance, or where no network runs with how alike it is spelled. */
export type Placed = Omit<Option, "link">;

/** Enough that asking for fewer entities changes no score by much. */
const LEAST_SHORTLIST = 20;
/** How much a title's spelling adds to an occupation's logit. Tuned on the JobBERT validation titles. */
const SPELLING_WEIGHT = 8;

/** The entities that a bare phrase or job title may mean, the likeliest first. */
export async function linkPhrase(phrase: string, ranking: Ranking, workbench: Workbench): Promise<Placed[]> {
  const { limit, language, support, kind, isWanted } = ranking;
  if (support === "names") return spelledLike(phrase, ranking, workbench);
  const grams = kind === "occupation" ? workbench.linker.lexicon.grams(language, kind) : undefined;
  const spelling = new Map(
    grams
      ?.similar(nameKey(phrase), 2 * Math.max(limit, LEAST_SHORTLIST), () => true)
      .map(({ entity, cosine }) => [entity, cosine]),
  );
  const options = await phraseOptions(phrase, ranking, [...spelling.keys()].slice(0, LEAST_SHORTLIST), workbench);
  return weighed(options.filter(isWanted), spelling).slice(0, limit);
}

/** Scores a whole phrase as one mention. The search by meaning then needs no tagger, and serves any domain. */
export async function phraseOptions(
  phrase: string,
  ranking: Ranking,
  suggested: readonly number[],
  { linker, scorers, overlay, checkpoint }: Workbench,
): Promise<Option[]> {
  const { limit, kind, language, support, isWanted } = ranking;
  const text = phrase.trim();
  const whole = [{ start: 0, end: text.length }];
  const shortlist = ({ name }: { name: string }) =>
    isWanted({ kg: name, kind: null }) ? Math.max(limit, LEAST_SHORTLIST) : 0;
  const settings = {
    mode: "semantic",
    language,
    alignment: true,
    overlay,
    checkpoint,
    reach: { kind, shortlist, suggested },
  } as const;
  const scorer = scorers.of(linker.modeFor(undefined, support), linker);
  for await (const { passage, situations } of linker.link({ text, sentences: whole, given: whole }, settings)) {
    if (passage.mentions[0]) return optionsOf(passage.mentions[0], situations[0]!, scorer, overlay);
  }
  return [];
}

/** Shifts each graph's chance towards the entities that are spelled like the phrase, and keeps its total. */
function weighed(options: readonly Option[], spelling: ReadonlyMap<number, number>): readonly Placed[] {
  if (spelling.size === 0) return options;
  const least = Math.min(...spelling.values());
  const weightOf = ({ number, chance }: Option) =>
    chance * Math.exp(SPELLING_WEIGHT * (spelling.get(number ?? 0) ?? least));
  const scaled = [...new Set(options.map(({ kg }) => kg))].flatMap((kg) => {
    const rivals = options.filter((option) => option.kg === kg);
    const total = (value: (option: Option) => number) => rivals.reduce((sum, option) => sum + value(option), 0);
    const scale = total(({ chance }) => chance) / total(weightOf);
    return rivals.map((option) => ({ ...option, chance: scale * weightOf(option) }));
  });
  return scaled.sort((a, b) => b.chance - a.chance);
}

function spelledLike(phrase: string, { limit, language, isWanted }: Ranking, { linker, overlay }: Workbench): Placed[] {
  const { lexicon } = linker;
  const key = nameKey(phrase);
  const kgOf = (entity: number) => lexicon.snapshot.graphOf(entity).name;
  const similar = lexicon
    .grams(language)
    .similar(key, 2 * limit, ({ entity, kind }) => isWanted({ kg: kgOf(entity), kind }));
  const meant = overlay.meant(phrase, key).filter(isWanted);
  const others = similar
    .map(({ entity, cosine }) => ({ ...lexicon.linkable(entity), kg: kgOf(entity), chance: cosine }))
    .filter((entity) => !overlay.blocks(key, entity) && !meant.some(({ id }) => id === entity.id));
  return [...meant.map((entity) => ({ ...entity, chance: 1 })), ...others].slice(0, limit);
}
