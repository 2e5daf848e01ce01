import type Database from "better-sqlite3";
import { z } from "zod";
import { OWN_GRAPH } from "../annotate/overlay.js";
import { ApexError } from "../errors.js";
import { nameKey } from "../text/name-key.js";
import type { State } from "./database.js";
import { type EntryRow, type EntryType, MAX_OVERLAY_ENTRIES } from "./overlay-entry.js";
import { latestRevision } from "./overlay-revisions.js";

export const change = z.object({
  revision: z.int().describe("The overlay's revision now. It stays the same where nothing changed."),
  added: z.int(),
  removed: z.int(),
});
export type Change = z.infer<typeof change>;

type Row = Omit<EntryRow, "number">;

const CURRENT = "SELECT number, type, kg, id, text, kind, description FROM overlay_entries WHERE removed IS NULL";
const REMOVE = "UPDATE overlay_entries SET removed = ? WHERE removed IS NULL";

/** The overlay's next revision, while one transaction writes it. */
export class OverlayDraft {
  readonly #state: State;
  readonly #revision: number;
  readonly #statements = new Map<string, Database.Statement<unknown[], EntryRow>>();
  #added = 0;
  #removed = 0;

  private constructor(state: State) {
    this.#state = state;
    this.#revision = latestRevision(state) + 1;
  }

  /** If `edit` throws, nothing changes. */
  static commit<Result extends object>(state: State, edit: (draft: OverlayDraft) => Result): Change & Result {
    const write = state.transaction(() => {
      const draft = new OverlayDraft(state);
      const result = edit(draft);
      return { ...draft.#finish(), ...result };
    });
    return write.immediate();
  }

  numbered(number: number): EntryRow | undefined {
    return this.#sql(`${CURRENT} AND number = ?`).get(number);
  }

  ownEntity(id: string): EntryRow | undefined {
    return this.#sql(`${CURRENT} AND id = ? AND type = 'entity'`).get(id);
  }

  find({ id, type, text, kg, kind, description }: Row): EntryRow | undefined {
    const same = this.#sql(
      `${CURRENT} AND id = ? AND type = ? AND text = ? AND kg = ? AND kind IS ? AND description = ?`,
    );
    return same.get(id, type, text, kg, kind, description);
  }

  /** The aliases with this key for other entities of a graph. */
  otherMeanings(key: string, kg: string, id: string): EntryRow[] {
    return this.#sql(`${CURRENT} AND key = ? AND kg = ? AND type = 'alias' AND id <> ?`).all(key, kg, id);
  }

  add(row: Row): EntryRow {
    const { type, kg, id, text, kind, description } = row;
    const { lastInsertRowid } = this.#sql(
      "INSERT INTO overlay_entries (type, kg, id, text, key, kind, description, added) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
    ).run(type, kg, id, text, type === "alias" ? nameKey(text) : "", kind, description, this.#revision);
    this.#added++;
    return { number: Number(lastInsertRowid), ...row };
  }

  remove(number: number): void {
    this.#removed += this.#sql(`${REMOVE} AND number = ?`).run(this.#revision, number).changes;
  }

  /** An own entity, and every entry that names it. */
  removeOwn(id: string): void {
    this.#removed += this.#sql(`${REMOVE} AND id = ? AND kg = ?`).run(this.#revision, id, OWN_GRAPH).changes;
  }

  removeAllBut(kept: { has(number: number): boolean }, only?: EntryType): void {
    for (const { number, type } of this.#sql(CURRENT).all())
      if (!kept.has(number) && type === (only ?? type)) this.remove(number);
  }

  #finish(): Change {
    const counts = { added: this.#added, removed: this.#removed };
    if (counts.added + counts.removed === 0) return { revision: this.#revision - 1, ...counts };
    const size = this.#state.prepare<[], number>(`SELECT count(*) FROM (${CURRENT})`).pluck().get()!;
    if (size > MAX_OVERLAY_ENTRIES) throw tooManyEntries();
    this.#sql("INSERT INTO overlay_revisions VALUES (?, ?)").run(this.#revision, new Date().toISOString());
    return { revision: this.#revision, ...counts };
  }

  #sql(sql: string) {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.#state.prepare(sql));
    return this.#statements.get(sql)!;
  }
}

function tooManyEntries(): ApexError {
  const limit = MAX_OVERLAY_ENTRIES.toLocaleString("en");
  return new ApexError(
    "too-large",
    `The overlay holds up to ${limit} entries. Build a graph of them with --kg instead.`,
  );
}
