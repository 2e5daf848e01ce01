import type Database from "better-sqlite3";
import type { Profile, Relation, StatedMatch } from "../graph/profile.js";
import type { StoredName } from "./graph-writer.js";
import type { GraphInfo, StoreInfo } from "./info.js";
import { isParentRelation, openDatabase } from "./schema.js";

/** A profile without its relations, as numbered in one file. Its popularity includes its degree before pruning. */
export interface Entity extends Omit<Profile, "relations" | "popularity"> {
  readonly number: number;
  readonly graph: GraphInfo;
  readonly popularity: number;
  readonly community: number | null;
}

export interface Namesake {
  readonly entity: number;
  readonly weight: number;
}

export interface Page {
  readonly limit: number;
  readonly offset: number;
}

type EntityRow = Omit<Entity, "graph" | "isco" | "types" | "mentions" | "matches"> &
  Record<"types" | "mentions" | "matches", string> & { isco: string | null };

/** Reads the entities, names and relations of an imported graph or of a snapshot. */
export class EntityStore<Info extends StoreInfo = StoreInfo> {
  readonly info: Info;
  readonly #database: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();

  constructor(readonly path: string) {
    this.#database = openDatabase(path);
    this.info = JSON.parse(this.query<string>("SELECT json FROM info").pluck().get()!) as Info;
  }

  /**
   * A prepared statement, kept for the next call. For this folder only: the schema is private to it.
   * SQLite plans a statement anew at each call if its LIMIT is a bare parameter, so hot ones say `? + 0`.
   */
  query<Row>(sql: string): Database.Statement<unknown[], Row> {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#database.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement as Database.Statement<unknown[], Row>;
  }

  graphOf(number: number): GraphInfo {
    return this.info.graphs.find(({ last }) => number <= last)!;
  }

  entity(number: number): Entity {
    return this.#entity(this.query<EntityRow>("SELECT * FROM entities WHERE number = ?").get(number)!);
  }

  /** Ids are unique within a graph only. Without one, the first graph that has the id wins. */
  numberOf(id: string, graph?: GraphInfo): number | undefined {
    return this.query<number>("SELECT number FROM entities WHERE id = ? AND number BETWEEN ? AND ? ORDER BY number")
      .pluck()
      .get(id, graph?.first ?? 0, graph?.last ?? Number.MAX_SAFE_INTEGER);
  }

  /** In order of number. Other queries may run meanwhile. */
  *entities(graph: GraphInfo): Generator<Entity> {
    const page = this.query<EntityRow>("SELECT * FROM entities WHERE number BETWEEN ? AND ? LIMIT 1000");
    for (let rows = page.all(graph.first, graph.last); rows.length > 0; ) {
      for (const row of rows) yield this.#entity(row);
      rows = page.all(rows.at(-1)!.number + 1, graph.last);
    }
  }

  /** The entities of a graph with this name key, in one language or in none: the heaviest and best known first. */
  namesakes(key: string, language: string, graph: GraphInfo, limit: number): Namesake[] {
    return this.query<Namesake>(`
      SELECT entity, max(weight) AS weight FROM names CROSS JOIN entities ON number = entity
      WHERE key = ? AND language IN (?, '') AND entity BETWEEN ? AND ?
      GROUP BY entity ORDER BY max(weight) * (popularity + 1) DESC, entity LIMIT ? + 0`).all(
      key,
      language,
      graph.first,
      graph.last,
      limit,
    );
  }

  /** Whether a key is a name in any language, and whether a longer name starts with it. "!" follows the space. */
  nameStatus(key: string): { named: boolean; continues: boolean } {
    const [named, continues] = this.query<[number, number]>(`
      SELECT EXISTS (SELECT 1 FROM names WHERE key = @key),
        EXISTS (SELECT 1 FROM names WHERE key > @key || ' ' AND key < @key || '!')`)
      .raw()
      .get({ key })!;
    return { named: named === 1, continues: continues === 1 };
  }

  /** What an entity states, as its source did. */
  relations(number: number): Relation[] {
    return this.query<Relation>(
      "SELECT relation, id AS object FROM relations CROSS JOIN entities ON number = object WHERE subject = ?",
    ).all(number);
  }

  /** The objects of an entity's own relations, then the subjects of those that point at it. */
  neighbours(number: number, limit: number): number[] {
    return this.query<number>(`
      SELECT object FROM relations WHERE subject = @number
      UNION ALL SELECT subject FROM relations WHERE object = @number LIMIT @limit + 0`)
      .pluck()
      .all({ number, limit });
  }

  parents(number: number): number[] {
    return this.query<number>(`SELECT DISTINCT object FROM relations WHERE subject = ? AND ${isParentRelation()}`)
      .pluck()
      .all(number);
  }

  close(): void {
    this.#database.close();
  }

  #entity(row: EntityRow): Entity {
    const names = JSON.parse(row.mentions) as StoredName[];
    return {
      number: row.number,
      graph: this.graphOf(row.number),
      id: row.id,
      label: row.label,
      description: row.description,
      kind: row.kind,
      isco: row.isco ?? undefined,
      popularity: row.popularity,
      community: row.community,
      types: JSON.parse(row.types) as string[],
      mentions: names.map(([text, weight, language]) => ({ text, weight, language })),
      matches: JSON.parse(row.matches) as StatedMatch[],
    };
  }
}
