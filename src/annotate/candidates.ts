import type { PhraseCounts } from "../model/counts.js";
import { cosine, softmax } from "../model/vectors.js";
import { type GraphIndex, isOfKind, type Near } from "./graph-index.js";
import { type Lexicon, type Linkable, stemsOf } from "./lexicon.js";
import { type NameFinder, wordsIn } from "./name-finder.js";
import type { Mention } from "./reading.js";
import type { Mode, RankingOptions } from "./requests.js";

/** Why an entity is considered for a mention. */
interface Lead {
  readonly number: number;
  cosine: number;
  /** The weight of its name that the mention is, and its place among the entities of that name. */
  nameWeight: number;
  nameRank: number;
  /** The share of the mention's words that one of its names makes up. */
  inner: number;
  /** The training ads that linked these words to it, and all that linked to it. */
  phraseAds: number;
  ads: number;
  /** How strongly the other graphs' candidates point at it. */
  echo: number;
}

export interface Candidate extends Readonly<Lead> {
  readonly entity: Linkable;
  /** A rough chance, from the mention alone. */
  readonly guess: number;
}

/** One mention's candidates in one graph, the likeliest first. */
export interface Choice {
  readonly mention: Mention;
  readonly index: GraphIndex;
  readonly candidates: readonly Candidate[];
  readonly stems: readonly number[];
  readonly phrase: PhraseCounts;
  /** The training ads that linked these words to nothing of this graph's sort, and to an entity that it lacks. */
  readonly unlinkedAds: number;
  readonly absentAds: number;
  readonly namesakes: number;
}

export interface CandidateSettings {
  readonly mode: Mode;
  readonly names: NameFinder;
  readonly alignment: boolean;
  /** How many candidates of a graph go on to be scored. */
  readonly shortlist: number;
  readonly kind?: RankingOptions["kind"];
}

const NEAREST = 20;
const INNER_NAMESAKES = 3;
/** A candidate with a smaller guess does not speak for its counterparts in other graphs. */
const LEAST_ECHO = 0.1;

/** The cheap first ranking. The weights are a linear fit to the unseen training ads, rounded. */
function roughLogit({ cosine, nameWeight, nameRank, phraseAds, ads, echo }: Lead): number {
  const name = nameWeight > 0 ? 1.5 - 0.4 * Math.log1p(nameRank) : 0;
  return 13 * cosine + name + 1.2 * Math.log1p(phraseAds) + 0.3 * Math.log1p(ads) + 1.5 * echo;
}
const ROUGH_NONE = 9;

/** For each mention, a choice in each graph. */
export async function gatherChoices(
  mentions: readonly Mention[],
  lexicon: Lexicon,
  settings: CandidateSettings,
): Promise<Choice[][]> {
  const nearest: Near[][][] = [];
  for (const index of settings.mode === "semantic" ? lexicon.indexes : []) {
    const count = Math.max(settings.shortlist, index.graph.role === "domain" ? NEAREST : 3);
    nearest.push(
      await index.nearest(
        mentions.map(({ vector }) => vector!),
        count,
        settings.kind,
      ),
    );
  }
  return mentions.map((mention, i) =>
    choicesOf(
      mention,
      nearest.map((rows) => rows[i]!),
      lexicon,
      settings,
    ),
  );
}

function choicesOf(
  mention: Mention,
  nearest: readonly Near[][],
  lexicon: Lexicon,
  settings: CandidateSettings,
): Choice[] {
  const { mode, names, alignment, shortlist, kind } = settings;
  const { indexes, counts } = lexicon;
  const phrase = counts.phrase(mention.key);
  const leads = indexes.map(() => new Map<number, Lead>());

  function leadTo(graph: number, number: number, known?: number): Lead {
    let lead = leads[graph]!.get(number);
    if (!lead) {
      const similarity = known ?? (mention.vector ? cosine(mention.vector, lexicon.vector(number)) : 0);
      const ads = counts.ads(indexes[graph]!.countedOf(number));
      lead = { number, cosine: similarity, nameWeight: 0, nameRank: 0, inner: 0, phraseAds: 0, ads, echo: 0 };
      leads[graph]!.set(number, lead);
    }
    return lead;
  }

  function ranked(graph: number): Candidate[] {
    const all = [...leads[graph]!.values()].filter(
      ({ number }) => !kind || isOfKind(lexicon.linkable(number).kind, kind),
    );
    const guesses = softmax([...all.map(roughLogit), ROUGH_NONE]);
    const order = all.map((_, i) => i).sort((a, b) => guesses[b]! - guesses[a]!);
    return order
      .slice(0, shortlist)
      .map((i) => ({ ...all[i]!, entity: lexicon.linkable(all[i]!.number), guess: guesses[i]! }));
  }

  const namesakes = names.namesakes(mention.key);
  const inner = mode === "semantic" ? innerNames(mention, names) : [];
  for (const [graph, index] of indexes.entries()) {
    for (const near of nearest[graph] ?? []) leadTo(graph, near.entity, near.cosine);
    for (const [nameRank, { entity, weight }] of namesakes[graph]!.slice(
      0,
      mode === "popularity" ? 1 : undefined,
    ).entries()) {
      Object.assign(leadTo(graph, entity), { nameWeight: weight, nameRank });
    }
    for (const { key, share } of inner) {
      for (const { entity } of names.namesakes(key)[graph]!.slice(0, INNER_NAMESAKES))
        leadTo(graph, entity).inner = share;
    }
    for (const [counted, ads] of phrase.links) {
      const entity = index.entityOf(counted);
      if (entity !== undefined && (mode === "semantic" || leads[graph]!.has(entity)))
        leadTo(graph, entity).phraseAds = ads;
    }
  }

  // Each graph's best guesses bring in their counterparts, through the alignment and through the training ads.
  const alone = indexes.map((_, graph) => ranked(graph));
  for (const [from, candidates] of alone.entries()) {
    for (const { number, entity, guess } of mode === "popularity"
      ? candidates
      : candidates.filter((c) => c.guess > LEAST_ECHO)) {
      const partners = mode === "semantic" ? counts.partners(indexes[from]!.countedOf(number)) : undefined;
      for (const [graph, index] of indexes.entries()) {
        if (mode === "popularity" && alone[graph]!.length > 0) continue;
        const echoes = alignment ? entity.sameAs.map(({ entity, confidence }) => [entity, confidence] as const) : [];
        for (const [counted, share] of partners ?? [])
          if (share > LEAST_ECHO) echoes.push([index.entityOf(counted) ?? 0, share]);
        for (const [other, weight] of echoes) {
          if (other < index.graph.first || other > index.graph.last) continue;
          const lead = leadTo(graph, other);
          lead.echo = Math.max(lead.echo, guess * weight);
        }
      }
    }
  }

  const stems = stemsOf(mention.key);
  return indexes.map((index, graph) => {
    const ofSort = phrase.links.filter(([counted]) => counts.isConcept(counted) === (index.graph.role === "domain"));
    const total = (links: typeof ofSort) => links.reduce((sum, [, ads]) => sum + ads, 0);
    return {
      mention,
      index,
      candidates: ranked(graph),
      stems,
      phrase,
      unlinkedAds: Math.max(0, phrase.marked - total(ofSort)),
      absentAds: total(ofSort.filter(([counted]) => index.entityOf(counted) === undefined)),
      namesakes: namesakes[graph]!.length,
    };
  });
}

/** The names inside a longer mention: "Python" in "Python programming". */
function innerNames({ text, key }: Mention, names: NameFinder): { key: string; share: number }[] {
  if (!key.includes(" ")) return [];
  const words = wordsIn(text, { start: 0, end: Math.min(text.length, 200) });
  const inner = names.longest(text, words).filter((name) => name.key !== key);
  return inner.map(({ key, from, to }) => ({ key, share: (to - from) / words.length }));
}
