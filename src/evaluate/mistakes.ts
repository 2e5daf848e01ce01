import type { Annotation } from "../annotate/results.js";
import { overlaps } from "../text/span.js";
import type { GoldAd } from "./gold.js";

export interface Mistake {
  readonly ad: string;
  readonly type: "missed mention" | "false mention" | "missed link" | "false link" | "wrong link" | "wrong need";
  /** In UTF-16 units. */
  readonly start: number;
  readonly text: string;
  readonly kg?: string;
  readonly expected?: string;
  readonly found?: string;
}

/** Every way in which an ad's annotations differ from its labels, in text order. */
export function mistakesOf(
  { id: ad, mentions }: GoldAd,
  annotations: readonly Annotation[],
  graphs: readonly string[],
): Mistake[] {
  const mistakes: Mistake[] = [];
  for (const annotation of annotations) {
    const { start, text, links } = annotation;
    const gold = mentions.filter((mention) => overlaps(mention, annotation));
    if (gold.length === 0) mistakes.push({ ad, type: "false mention", start, text, found: links[0]?.id });
    for (const { kg, id } of links) {
      if (gold.length > 0 && !gold.some((mention) => mention.links[kg]))
        mistakes.push({ ad, type: "false link", start, text, kg, found: id });
    }
  }
  for (const mention of mentions) {
    const { start, text, need } = mention;
    const ours = annotations.filter((annotation) => overlaps(mention, annotation));
    if (!ours[0]) {
      mistakes.push({ ad, type: "missed mention", start, text });
      continue;
    }
    if (ours[0].need !== need)
      mistakes.push({ ad, type: "wrong need", start, text, expected: need, found: ours[0].need });
    for (const kg of graphs) {
      const expected = mention.links[kg];
      const found = ours.flatMap(({ links }) => links.filter((link) => link.kg === kg).map(({ id }) => id));
      if (!expected || found.includes(expected)) continue;
      mistakes.push({ ad, type: found[0] ? "wrong link" : "missed link", start, text, kg, expected, found: found[0] });
    }
  }
  return mistakes.sort((a, b) => a.start - b.start);
}
