import type { Annotation, AskedFor } from "./results.js";

/**
 * What an ad asks for: one row per graph and id, in order of first mention.
 * A stated mention outranks a preferred one, and the entity itself outranks something narrower than it.
 */
export function rollUp(annotations: readonly Annotation[], counts: (index: number) => boolean): AskedFor[] {
  const rows = new Map<string, AskedFor>();
  for (const [index, { kind, need, links }] of annotations.entries()) {
    if (need === "negated" || !counts(index)) continue;
    for (const { kg, id, label, match, score } of links) {
      const row = rows.get(`${kg} ${id}`) ?? { kg, id, label, kind, match, need, score, annotations: [] };
      if (score > row.score) Object.assign(row, { kind, score });
      if (need === "stated") row.need = need;
      if (match === "same") row.match = match;
      row.annotations.push(index);
      rows.set(`${kg} ${id}`, row);
    }
  }
  return [...rows.values()];
}
