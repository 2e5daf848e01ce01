import type { Annotation, Link } from "../annotate/results.js";
import { overlaps, type Span } from "../text/span.js";
import type { GoldMention } from "./gold.js";
import type { Tally } from "./tally.js";

type Prediction = Pick<Annotation, "start" | "end"> & { readonly links: readonly Pick<Link, "kg" | "id" | "score">[] };
type Gold = Pick<GoldMention, "start" | "end" | "links" | "confidence">;

/** Whether a link at a span counts as a gold mention. */
export type Level = (span: Span, link: Pick<Link, "kg" | "id">, gold: Gold) => boolean;

export const sameSpan = (a: Span, b: Span) => a.start === b.start && a.end === b.end;
export const weak: Level = (span, { kg, id }, gold) => overlaps(span, gold) && gold.links[kg] === id;
export const strong: Level = (span, link, gold) => sameSpan(span, gold) && weak(span, link, gold);
export const ignoringId: Level = (span, _, gold) => overlaps(span, gold);

export function connected(related: (a: string, b: string) => boolean): Level {
  return (span, { id }, gold) => overlaps(span, gold) && Object.values(gold.links).some((other) => related(id, other));
}

/**
 * Counts one ad as APEx does (Wiefferink 2022). A hit in either graph counts. Weighted, a hit adds its score times the
 * gold's confidence, a false link its score, and a miss its confidence. Gold that overlaps a hit is ignored, and
 * overlapping misses count once, at their highest confidence.
 */
export function countLevel(
  tally: Tally,
  predictions: readonly Prediction[],
  gold: readonly Gold[],
  level: Level,
  weighted: boolean,
): void {
  const weight = (value: number) => (weighted ? value : 1);
  const hit = new Set<Gold>();
  for (const prediction of predictions) {
    const links = prediction.links.toSorted((a, b) => b.score - a.score);
    const [found] = links.flatMap((link) => {
      const right = gold.filter((mention) => !hit.has(mention) && level(prediction, link, mention));
      return right.sort((a, b) => b.confidence - a.confidence).map((mention) => ({ link, mention }));
    });
    if (found) {
      hit.add(found.mention);
      tally.hits += weight(found.link.score * found.mention.confidence);
    } else if (links[0]) tally.alarms += weight(links[0].score);
  }
  const hits = [...hit];
  const missed = gold
    .filter((mention) => !hits.some((other) => overlaps(mention, other)))
    .sort((a, b) => a.start - b.start);
  let [end, counted] = [0, 0];
  for (const mention of missed) {
    if (mention.start >= end) counted = 0;
    tally.misses += Math.max(0, weight(mention.confidence) - counted);
    counted = Math.max(counted, weight(mention.confidence));
    end = Math.max(end, mention.end);
  }
}
