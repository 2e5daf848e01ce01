import type { AnnotateResult, Annotation } from "../annotate/results.js";
import { overlaps } from "../text/span.js";
import { calibrationError } from "./calibration.js";
import type { GoldAd, GoldMention } from "./gold.js";
import { type Mistake, mistakesOf } from "./mistakes.js";
import { connected, countLevel, ignoringId, type Level, sameSpan, strong, weak } from "./strictness.js";
import { type Score, Tally } from "./tally.js";

export interface Trial {
  readonly ad: GoldAd;
  readonly result: Pick<AnnotateResult, "annotations" | "entities">;
}

/** Micro-averaged, in percent. docs/accuracy.md defines each. */
export interface Figures {
  readonly ads: number;
  readonly mentions: Score | null;
  readonly exactSpans: Score | null;
  readonly graphs: Readonly<Record<string, Score | null>>;
  readonly either: Score | null;
  readonly perAd: Readonly<Record<string, Score | null>>;
  readonly preferred: Score | null;
  readonly negated: Score | null;
  readonly calibrationError: number | null;
}

export interface Evaluation extends Figures {
  /** Ads whose id has `-tech-`, and the others. */
  readonly it: Figures;
  readonly nonIt: Figures;
  readonly strictness: Readonly<Record<string, { weighted: Score | null; plain: Score | null }>>;
  readonly errors: readonly Mistake[];
}

const SURE_ABOVE = 0.5;

/** Scores annotations in the given graphs. `related` tells whether two ids lie near each other in them. */
export function evaluate(
  trials: readonly Trial[],
  graphs: readonly string[],
  related: (a: string, b: string) => boolean,
): Evaluation {
  const isIt = ({ ad }: Trial) => ad.id.includes("-tech-");
  const nonIt = trials.filter((trial) => !isIt(trial));
  const level = (counts: Level, among = trials) => {
    const score = (weighted: boolean) =>
      scoreOf(among, (tally, { ad, result }) =>
        countLevel(tally, result.annotations, linkedIn(ad.mentions, graphs), counts, weighted),
      );
    return { weighted: score(true), plain: score(false) };
  };
  return {
    ...figuresOf(trials, graphs),
    it: figuresOf(trials.filter(isIt), graphs),
    nonIt: figuresOf(nonIt, graphs),
    strictness: {
      weak: level(weak),
      strong: level(strong),
      ignoringId: level(ignoringId),
      connected: level(connected(related)),
      nonIt: level(weak, nonIt),
    },
    errors: trials.flatMap(({ ad, result }) => mistakesOf(ad, result.annotations, graphs)),
  };
}

function figuresOf(trials: readonly Trial[], graphs: readonly string[]): Figures {
  const spans = (ours: (found: Annotation) => boolean, theirs: (gold: GoldMention) => boolean, same = overlaps) =>
    scoreOf(trials, (tally, { ad, result }) =>
      tally.match(result.annotations.filter(ours), ad.mentions.filter(theirs), same),
    );
  const links = (among: readonly string[]) =>
    scoreOf(trials, (tally, { ad, result }) => {
      const linksOf = (found: Annotation) => found.links.filter(({ kg }) => among.includes(kg));
      const ours = result.annotations.filter((found) => linksOf(found).length > 0);
      tally.match(ours, linkedIn(ad.mentions, among), (found, gold) =>
        linksOf(found).some((link) => weak(found, link, gold)),
      );
    });
  const perAd = (kg: string) =>
    scoreOf(trials, (tally, { ad, result }) => {
      const asked = new Set(ad.mentions.flatMap(({ links, need }) => (need === "negated" ? [] : (links[kg] ?? []))));
      tally.match(
        result.entities.filter((entity) => entity.kg === kg),
        [...asked],
        ({ id }, other) => id === other,
      );
    });
  const needing = (need: string) =>
    spans(
      (found) => found.need === need,
      (gold) => gold.need === need,
    );
  const isSure = ({ score }: Annotation) => score > SURE_ABOVE;
  const outcomes = trials.flatMap(({ ad, result }) =>
    result.annotations.flatMap((found) =>
      found.links.map((link) => ({ score: link.score, right: ad.mentions.some((gold) => weak(found, link, gold)) })),
    ),
  );
  return {
    ads: trials.length,
    mentions: spans(isSure, () => true),
    exactSpans: spans(isSure, () => true, sameSpan),
    graphs: Object.fromEntries(graphs.map((kg) => [kg, links([kg])])),
    either: links(graphs),
    perAd: Object.fromEntries(graphs.map((kg) => [kg, perAd(kg)])),
    preferred: needing("preferred"),
    negated: needing("negated"),
    calibrationError: calibrationError(outcomes),
  };
}

function linkedIn(mentions: readonly GoldMention[], graphs: readonly string[]): GoldMention[] {
  return mentions.filter(({ links }) => graphs.some((kg) => links[kg]));
}

function scoreOf(trials: readonly Trial[], count: (tally: Tally, trial: Trial) => void): Score | null {
  const tally = new Tally();
  for (const trial of trials) count(tally, trial);
  return tally.score();
}
