import type { Page } from "./entity-store.js";
import type { Snapshot } from "./snapshot.js";

/** A relation as one of its ends sees it. */
export interface RelationView {
  readonly relation: string;
  /** The relation in words, where its id says little. */
  readonly name?: string;
  readonly object: string;
  readonly label: string;
  readonly kg: string;
}

/** Any other relation is inverted as in a SPARQL path: `^P31`. */
const INVERSES = new Map([
  ["broader", "narrower"],
  ["related", "related"],
  ["essentialSkill", "essentialSkillFor"],
  ["optionalSkill", "optionalSkillFor"],
]);

/** Each half is in its index's order, so a page of a hub's relations needs no sorting. */
const BOTH_WAYS = `
  SELECT 0 AS inverse, relation, object AS other FROM relations WHERE subject = @number
  UNION ALL SELECT 1, relation, subject FROM relations WHERE object = @number`;

/** An entity's `sameAs` relations, then its own, then those that point at it. */
export function relationPage(snapshot: Snapshot, number: number, { limit, offset }: Page) {
  const sameAs = snapshot.sameAs(number).map(({ entity }) => ({ inverse: 0, relation: "sameAs", other: entity }));
  const first = sameAs.slice(offset, offset + limit);
  const rest = snapshot
    .query<(typeof sameAs)[number]>(`${BOTH_WAYS} LIMIT @limit OFFSET @offset`)
    .all({ number, limit: limit - first.length, offset: Math.max(0, offset - sameAs.length) });
  const nameOf = snapshot.query<string>("SELECT name FROM relation_names WHERE relation = ?").pluck();
  const relations = [...first, ...rest].map(({ inverse, relation, other }): RelationView => {
    const { id, label, graph } = snapshot.entity(other);
    const name = nameOf.get(relation);
    return {
      relation: inverse ? (INVERSES.get(relation) ?? `^${relation}`) : relation,
      name: name && inverse ? `inverse of ${name}` : name,
      object: id,
      label,
      kg: graph.name,
    };
  });
  const count = snapshot.query<number>(`SELECT count(*) FROM (${BOTH_WAYS})`).pluck().get({ number })!;
  return { relations, total: sameAs.length + count };
}
