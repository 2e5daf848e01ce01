import type { Entity } from "../snapshot/entity-store.js";
import { type Concept, type Phrase, type Stem, type Terms, weightOf } from "./terms.js";

export type Features = Readonly<Record<string, number>>;

/** A description's first words name the type: "2004 studio album by ...". */
const CUE_WORDS = 8;
const SUFFIX_LETTERS = 3;

/** Compares one concept's words with those of any candidate. */
export function wordFeaturesOf(concept: Concept): (candidate: Terms) => Features {
  const { entity, names, ancestors } = concept;
  const label = names[0]!;
  const compareNames = nameComparer(names);
  const labelStems = new Set(label.stems);
  const labelWeight = weightOf(label.stems) || 1;
  const gloss = new Set(concept.gloss);
  const lineage = new Set(ancestors.flatMap(({ stems }) => stems));
  const context = new Set([...names.flatMap(({ stems }) => stems), ...gloss, ...lineage]);
  const share = (stems: readonly Stem[], among: ReadonlySet<Stem>) => weightOf(stems, among) / (weightOf(stems) || 1);

  return (candidate) => {
    const own = candidate.names[0]!;
    const { equal, alike, nearest } = compareNames(candidate.names);
    const explained = label.stems.filter((stem) => nearest.stems.includes(stem) || candidate.gloss.includes(stem));
    const telling = candidate.gloss.filter((stem) => !own.stems.includes(stem));
    const endsLabel = ` ${label.key}`.endsWith(` ${nearest.key}`);
    const background = candidate.entity.graph.role === "background";
    return {
      sameLabel: Number(own.key === label.key),
      labelIsAlias: Number(equal.label && own.key !== label.key),
      aliasIsLabel: Number(equal.ownLabel && own.key !== label.key),
      sharedNames: Math.log1p(Math.min(equal.count, 3)),
      sameStems: Number(alike.label > 0.999),
      labelsAlike: alike.labels,
      labelAlike: alike.label,
      ownLabelAlike: alike.ownLabel,
      bestAlike: alike.best,
      meanAlike: alike.mean,
      withinNames: alike.within,
      withinLabel: Number(share(nearest.stems, labelStems) > 0.999),
      phraseOfLabel: Number(` ${label.key} `.includes(` ${nearest.key} `)),
      startsLabel: Number(`${label.key} `.startsWith(`${nearest.key} `)),
      endsLabel: Number(endsLabel),
      // "night shift supervisor" is one kind of supervisor. A small graph has no rival concept to show that.
      headOfTitle: Number(entity.kind === "occupation" && endsLabel && equal.count === 0),
      sameLastWord: Number(nearest.stems.at(-1) === label.stems.at(-1)),
      hasFirstWord: Number(nearest.stems.includes(label.stems[0]!)),
      labelCovered: weightOf(nearest.stems, labelStems) / labelWeight,
      labelExplained: weightOf(explained) / labelWeight,
      labelLeft: labelWeight - weightOf(nearest.stems, labelStems),
      nameLeft: weightOf(nearest.stems) - weightOf(nearest.stems, labelStems),
      rarestOfLabelLeft: rarest(label.stems.filter((stem) => !nearest.stems.includes(stem))),
      rarestOfNameLeft: rarest(own.stems.filter((stem) => !context.has(stem))),
      nameInContext: share(own.stems, context),
      nameInDescription: share(own.stems, gloss),
      nameInAncestors: share(own.stems, lineage),
      glossInContext: share(telling, context),
      glossShared: Math.log1p(weightOf(telling, context)),
      labelWords: Math.log1p(label.stems.length),
      nameWords: Math.log1p(nearest.stems.length),
      occupation: Number(entity.kind === "occupation"),
      skill: Number(entity.kind === "skill"),
      // In a domain graph, capitals are a house style, and every entity is worth a link.
      undescribed: Number(background && candidate.gloss.length === 0),
      properName: Number(background && isCapitalised(candidate.entity) && !isCapitalised(entity)),
      titleCase: Number(background && / \p{Lu}/u.test(candidate.entity.label) && !/ \p{Lu}/u.test(entity.label)),
      popularity: background ? Math.log1p(Math.min(candidate.entity.popularity, 200)) / 3 : 0,
      aliases: background ? Math.log(candidate.names.length) : 0,
      // Wikidata's basic concepts were entered first.
      age: background ? 8 - Math.log10(Number(/^Q(\d+)$/.exec(candidate.entity.id)?.[1] ?? 1e6) + 1e3) : 0,
    };
  };
}

/** The words that tell a background entity's type, each of which has a weight of its own. */
export function cuesOf(concept: Concept, { entity, names, gloss }: Terms): string[] {
  if (entity.graph.role !== "background") return [];
  const cues = gloss.slice(0, CUE_WORDS).map(({ text }) => (/^\d+$/.test(text) ? "0" : text));
  const suffix = `-${names[0]!.key.slice(-SUFFIX_LETTERS)}`;
  if (concept.entity.kind !== "occupation") return [...cues, suffix];
  return [...cues, ...[...cues, suffix].map((cue) => `occupation ${cue}`)];
}

function rarest(stems: readonly Stem[]): number {
  return stems.reduce((most, { weight }) => Math.max(most, weight), 0);
}

function isCapitalised({ label }: Entity): boolean {
  return /^\p{Lu}/u.test(label);
}

/** Weighted Dice coefficients between all names of a concept and all of a candidate, through an index of the former. */
function nameComparer(names: readonly Phrase[]) {
  const places = new Map(names.map(({ key }, place) => [key.replaceAll(" ", ""), place]));
  const weights = names.map(({ stems }) => weightOf(stems));
  const holders = new Map<Stem, number[]>();
  for (const [place, { stems }] of names.entries()) {
    for (const stem of stems) holders.get(stem)?.push(place) ?? holders.set(stem, [place]);
  }
  const shared = new Float64Array(names.length);
  const best = new Float64Array(names.length);

  return (others: readonly Phrase[]) => {
    const equal = { label: false, ownLabel: false, count: 0 };
    const alike = { labels: 0, label: 0, ownLabel: 0, best: 0, mean: 0, within: 0 };
    let nearest = others[0]!;
    best.fill(0);
    for (const other of others) {
      const isLabel = other === others[0];
      const same = other.key ? places.get(other.key.replaceAll(" ", "")) : undefined;
      if (same !== undefined) equal.count++;
      equal.label ||= same === 0;
      equal.ownLabel ||= same !== undefined && isLabel;
      const weight = weightOf(other.stems) || 1;
      shared.fill(0);
      for (const stem of other.stems) for (const place of holders.get(stem) ?? []) shared[place]! += stem.weight;
      let within = 0;
      for (let place = 0; place < names.length; place++) {
        const dice = place === same ? 1 : (2 * shared[place]!) / (weight + weights[place]!);
        if (shared[place]! > 0.999 * weight) within++;
        if (isLabel) alike.ownLabel = Math.max(alike.ownLabel, dice);
        if (place === 0 && dice > best[0]!) nearest = other;
        best[place] = Math.max(best[place]!, dice);
      }
      if (isLabel) alike.labels = best[0]!;
      alike.within = Math.max(alike.within, within / names.length);
    }
    alike.label = best[0]!;
    for (const dice of best) {
      alike.best = Math.max(alike.best, dice);
      alike.mean += dice / names.length;
    }
    return { equal, alike, nearest };
  };
}
