import Database from "better-sqlite3";
import { isParentRelation } from "./schema.js";
import type { Snapshot } from "./snapshot.js";

export interface Named {
  readonly id: string;
  readonly label: string;
}

export interface Relabelled extends Named {
  readonly was: string;
}

export interface Moved extends Named {
  readonly parentsGained: readonly Named[];
  readonly parentsLost: readonly Named[];
}

/** Each list is in order of id. */
export interface GraphDiff {
  readonly name: string;
  readonly added: readonly Named[];
  readonly removed: readonly Named[];
  readonly relabelled: readonly Relabelled[];
  readonly moved: readonly Moved[];
}

export interface SameAsLink {
  readonly subject: Named & { readonly kg: string };
  readonly object: Named & { readonly kg: string };
}

export interface SnapshotDiff {
  /** The ids of the two snapshots. */
  readonly before: string;
  readonly after: string;
  /** Every graph of either snapshot. Graphs are matched by name. */
  readonly graphs: readonly GraphDiff[];
  readonly sameAs: { readonly gained: readonly SameAsLink[]; readonly lost: readonly SameAsLink[] };
}

type Side = "earlier" | "later";
type ParentChange = Named & { parentId: string; parentLabel: string };

/** Compares two snapshots inside SQLite, so that only the differences become objects. */
export function diffSnapshots(before: Snapshot, after: Snapshot): SnapshotDiff {
  const database = new Database(before.path, { readonly: true });
  try {
    for (const [side, { path, info }] of Object.entries({ earlier: before, later: after })) {
      database.prepare(`ATTACH ? AS ${side}`).run(path);
      database.exec(`
        CREATE TEMP TABLE ${side}_graphs (kg TEXT PRIMARY KEY, role TEXT, first INTEGER, last INTEGER);
        CREATE TEMP VIEW ${side}_entities AS
          SELECT kg, number, id, label FROM ${side}.entities JOIN ${side}_graphs ON number BETWEEN first AND last`);
      const insert = database.prepare(`INSERT INTO ${side}_graphs VALUES (?, ?, ?, ?)`);
      for (const { name, role, first, last } of info.graphs) insert.run(name, role, first, last);
    }
    const names = new Set([...after.info.graphs, ...before.info.graphs].map(({ name }) => name));
    return {
      before: before.info.id,
      after: after.info.id,
      graphs: [...names].map((name) => diffGraph(database, name)),
      sameAs: { gained: linksOnlyIn(database, "later", "earlier"), lost: linksOnlyIn(database, "earlier", "later") },
    };
  } finally {
    database.close();
  }
}

function diffGraph(database: Database.Database, name: string): GraphDiff {
  const rows = <Row>(sql: string) => database.prepare<{ kg: string }, Row>(sql).all({ kg: name });
  const onlyIn = (side: Side, other: Side) =>
    rows<Named>(`
      SELECT id, label FROM ${side}_entities AS here
      WHERE kg = @kg AND ${numberIn(other, "here.id", "@kg")} IS NULL ORDER BY id`);
  const relabelled = rows<Relabelled>(`
    SELECT here.id, here.label, there.label AS was FROM later_entities AS here
    CROSS JOIN earlier.entities AS there ON there.number = ${numberIn("earlier", "here.id", "@kg")}
    WHERE kg = @kg AND here.label <> there.label ORDER BY here.id`);
  const gained = rows<ParentChange>(parentsOnlyIn("later", "earlier"));
  const lost = rows<ParentChange>(parentsOnlyIn("earlier", "later"));
  return {
    name,
    added: onlyIn("later", "earlier"),
    removed: onlyIn("earlier", "later"),
    relabelled,
    moved: movesOf(gained, lost),
  };
}

/** An SQL expression for the number that an id has on one side, or NULL. */
function numberIn(side: Side, id: string, kg: string): string {
  return `(SELECT found.number FROM ${side}.entities AS found INDEXED BY entities_by_id
    CROSS JOIN ${side}_graphs AS span ON found.number BETWEEN span.first AND span.last
    WHERE found.id = ${id} AND span.kg = ${kg})`;
}

/**
 * The parents that entities of both sides have on this side alone. In a background graph, a parent that the other side
 * lacks altogether came or went with pruning, and is no sign that its child moved.
 */
function parentsOnlyIn(side: Side, other: Side): string {
  return `
    WITH pairs AS (
      SELECT child.id, child.label, parent.id AS parentId, parent.label AS parentLabel, role,
        ${numberIn(other, "child.id", "@kg")} AS childThere, ${numberIn(other, "parent.id", "@kg")} AS parentThere
      FROM ${side}_graphs CROSS JOIN ${side}.relations ON subject BETWEEN first AND last
      CROSS JOIN ${side}.entities AS child ON child.number = subject
      CROSS JOIN ${side}.entities AS parent ON parent.number = object
      WHERE kg = @kg AND ${isParentRelation()})
    SELECT DISTINCT id, label, parentId, parentLabel FROM pairs
    WHERE childThere IS NOT NULL AND (parentThere IS NOT NULL OR role = 'domain') AND NOT EXISTS (
      SELECT 1 FROM ${other}.relations WHERE subject = childThere AND object = parentThere AND ${isParentRelation()})
    ORDER BY id, parentId`;
}

function movesOf(gained: readonly ParentChange[], lost: readonly ParentChange[]): Moved[] {
  const moves = new Map<string, Named & Record<"parentsGained" | "parentsLost", Named[]>>();
  for (const [list, changes] of [
    ["parentsGained", gained],
    ["parentsLost", lost],
  ] as const) {
    for (const { id, label, parentId, parentLabel } of changes) {
      if (!moves.has(id)) moves.set(id, { id, label, parentsGained: [], parentsLost: [] });
      moves.get(id)![list].push({ id: parentId, label: parentLabel });
    }
  }
  return [...moves.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** A link is the same link whichever of its ends was aligned with the other. */
function linksOnlyIn(database: Database.Database, side: Side, other: Side): SameAsLink[] {
  const has = (subject: string, object: string) =>
    `EXISTS (SELECT 1 FROM ${other}.alignments WHERE kept AND subject = ${subject} AND object = ${object})`;
  return database
    .prepare<[], [string, string, string, string, string, string]>(`
      WITH links AS (
        SELECT a.kg AS subjectKg, subjectId, subjectLabel, b.kg AS objectKg, objectId, objectLabel,
          ${numberIn(other, "subjectId", "a.kg")} AS subjectThere, ${numberIn(other, "objectId", "b.kg")} AS objectThere
        FROM ${side}.alignments
        CROSS JOIN ${side}_graphs AS a ON subject BETWEEN a.first AND a.last
        CROSS JOIN ${side}_graphs AS b ON object BETWEEN b.first AND b.last WHERE kept)
      SELECT subjectKg, subjectId, subjectLabel, objectKg, objectId, objectLabel FROM links
      WHERE NOT ${has("subjectThere", "objectThere")} AND NOT ${has("objectThere", "subjectThere")}
      ORDER BY subjectId, objectId`)
    .raw()
    .all()
    .map(([kg, id, label, ...object]) => ({
      subject: { kg, id, label },
      object: { kg: object[0], id: object[1], label: object[2] },
    }));
}
