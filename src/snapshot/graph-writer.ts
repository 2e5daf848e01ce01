import type Database from "better-sqlite3";
import { cycleMembers } from "../graph/cycles.js";
import type { Name, Profile } from "../graph/profile.js";
import { nameKey, withoutQualifier } from "../text/name-key.js";
import type { GraphInfo, GraphRole } from "./info.js";
import { createDatabase, createIndexes, fillSearch, isParentRelation } from "./schema.js";

export type StoredName = [text: string, weight: number, language?: string];

/** Enough to tell what an entity is. Some Wikidata items have dozens. */
const MOST_DERIVED_TYPES = 10;

/** Writes one graph as it streams in. Names and relations wait on disk, so memory stays flat. */
export class GraphWriter {
  readonly #database: Database.Database;
  readonly #note: (problem: string, example: string) => void;
  readonly #insert: Record<"entity" | "name" | "relation" | "relationName", Database.Statement>;

  constructor(path: string, note: (problem: string, example: string) => void) {
    const database = createDatabase(path);
    database.exec(`
      CREATE UNIQUE INDEX entities_by_id ON entities (id);
      CREATE TEMP TABLE new_names (key, language, entity, weight);
      CREATE TEMP TABLE new_relations (subject, relation, object TEXT);
      BEGIN`);
    this.#database = database;
    this.#note = note;
    this.#insert = {
      entity: database.prepare("INSERT OR IGNORE INTO entities VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL, ?, ?, ?)"),
      name: database.prepare("INSERT INTO new_names VALUES (?, ?, ?, ?)"),
      relation: database.prepare("INSERT INTO new_relations VALUES (?, ?, ?)"),
      relationName: database.prepare("INSERT OR REPLACE INTO relation_names VALUES (?, ?)"),
    };
  }

  add(profile: Profile): void {
    const { id, label, description, kind, isco, popularity, types, mentions, matches } = profile;
    const lists = [types, mentions.map(storedName), matches].map((list) => JSON.stringify(list));
    const row = this.#insert.entity.run(id, label, description, kind, isco ?? null, popularity ?? 0, ...lists);
    if (row.changes === 0) {
      this.#note("repeated id, of which the first is kept", id);
      return;
    }
    const number = row.lastInsertRowid;
    for (const { text, weight, language } of kind === "group" ? [] : mentions) {
      const bare = withoutQualifier(text);
      this.#insert.name.run(nameKey(text), language ?? "", number, weight);
      if (bare !== text) this.#insert.name.run(nameKey(bare), language ?? "", number, weight);
    }
    for (const { relation, object } of profile.relations) this.#insert.relation.run(number, relation, object);
  }

  nameRelation(relation: string, name: string): void {
    this.#insert.relationName.run(relation, name);
  }

  /** Resolves relations, and derives what needs the whole graph, so that pruning changes no entity. */
  resolve(role: GraphRole): Pick<GraphInfo, "entities" | "relations"> {
    const database = this.#database;
    database.exec(`
      INSERT INTO names SELECT key, language, entity, max(weight) FROM new_names WHERE key <> '' GROUP BY 1, 2, 3;
      INSERT OR IGNORE INTO relations
        SELECT subject, relation, number FROM new_relations CROSS JOIN entities ON id = object WHERE number <> subject;`);
    createIndexes(database);
    database.exec(`
      UPDATE entities SET
        popularity = popularity + (SELECT count(*) FROM relations WHERE subject = number)
          + (SELECT count(*) FROM relations WHERE object = number),
        types = iif(types <> '[]', types, (
          SELECT json_group_array(label) FROM (
            SELECT parent.label FROM relations CROSS JOIN entities AS parent ON parent.number = object
            WHERE subject = entities.number AND relation IN ('P31', 'P279')
            ORDER BY relation DESC, object LIMIT ${MOST_DERIVED_TYPES})))`);
    fillSearch(database);
    const dangling = "SELECT object FROM new_relations WHERE NOT EXISTS (SELECT 1 FROM entities WHERE id = object)";
    for (const object of database.prepare<[], string>(dangling).pluck().iterate()) {
      this.#note("relation to an entity that is not in the graph", object);
    }
    // Wikidata is full of both, and no user can mend it.
    if (role === "domain") this.#noteOddities();
    const count = (table: string) => database.prepare<[], number>(`SELECT count(*) FROM ${table}`).pluck().get()!;
    return { entities: count("entities"), relations: count("relations") };
  }

  finish(graph: GraphInfo): void {
    this.#database.prepare("INSERT INTO info VALUES (?)").run(JSON.stringify({ graphs: [graph] }));
    this.#database.exec("COMMIT");
  }

  close(): void {
    this.#database.close();
  }

  #noteOddities(): void {
    const column = (sql: string) => this.#database.prepare<[], string>(sql).pluck().all();
    const shared = "SELECT label FROM entities WHERE kind IS NOT 'group' GROUP BY lower(label) HAVING count(*) > 1";
    for (const label of column(shared)) this.#note("label that several entities share", label);
    const edges = this.#database.prepare<[], [string, string]>(`
      SELECT child.id, parent.id FROM relations
      CROSS JOIN entities AS child ON child.number = subject CROSS JOIN entities AS parent ON parent.number = object
      WHERE ${isParentRelation()}`);
    for (const id of cycleMembers(edges.raw().iterate())) this.#note("entity that is its own ancestor", id);
  }
}

function storedName({ text, weight, language }: Name): StoredName {
  return language ? [text, weight, language] : [text, weight];
}
