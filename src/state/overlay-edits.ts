import { OWN_GRAPH } from "../annotate/overlay.js";
import { ApexError } from "../errors.js";
import type { EntityStore } from "../snapshot/entity-store.js";
import { searchEntities } from "../snapshot/search.js";
import { nameKey, nameWords } from "../text/name-key.js";
import type { State } from "./database.js";
import { type Change, OverlayDraft } from "./overlay-draft.js";
import { type EntryRow, entryOf, type NewEntry, type OverlayEntry } from "./overlay-entry.js";

/** An entry, with what a message calls its place, such as "aliases.csv, line 7". */
export interface PlacedEntry {
  readonly entry: NewEntry;
  readonly place?: string;
}

type Link = Extract<NewEntry, { type: "alias" | "block" }>;

/**
 * Adds all the entries as one revision, or none. Adding what is there changes nothing. An entity replaces the one with
 * its id, and an alias those that give its words another meaning in the same graph. `replace` removes all others.
 */
export function addEntries(
  state: State,
  given: readonly PlacedEntry[],
  snapshot: EntityStore,
  { replace = false } = {},
): Change & { entries: OverlayEntry[] } {
  // Other writers wait for the transaction, so the snapshot is asked before it.
  const holders = graphsById(given, snapshot);
  return OverlayDraft.commit(state, (draft) => {
    const kept = new Map<number, { row: EntryRow; place?: string }>();
    const keep = (row: Omit<EntryRow, "number">, rivals: readonly EntryRow[], place?: string) => {
      for (const { number } of rivals) {
        const earlier = kept.get(number);
        if (earlier) throw refusal(place, conflict(earlier.row, earlier.place));
        draft.remove(number);
      }
      const stored = draft.find(row) ?? draft.add(row);
      kept.set(stored.number, { row: stored, place });
    };

    // Entities come first, since a link may name one that stands below it.
    const links: { entry: Link; place?: string }[] = [];
    for (const { entry, place } of given) {
      if (entry.type !== "entity") {
        links.push({ entry, place });
        continue;
      }
      const { type, label: text, id = ownId(text), kind = null, description = "", aliases = [] } = entry;
      const row = { type, kg: OWN_GRAPH, id, text, kind, description };
      const earlier = draft.ownEntity(id);
      if (!earlier && snapshot.numberOf(id) !== undefined)
        throw refusal(place, `the snapshot has an entity ${id} already. Add an alias to it, or give another id.`);
      keep(row, earlier && !draft.find(row) ? [earlier] : [], place);
      for (const alias of aliases) links.push({ entry: { type: "alias", text: alias, id, kg: OWN_GRAPH }, place });
    }
    if (replace) draft.removeAllBut(kept, "entity");

    for (const { entry, place } of links) {
      const row = { type: entry.type, id: entry.id, text: entry.text ?? "", kind: null, description: "" };
      // An entry whose entity has left the snapshot stays valid, so that an export can always be imported again.
      const isStored = entry.kg !== undefined && entry.kg !== OWN_GRAPH && draft.find({ ...row, kg: entry.kg });
      const graphs = [...(holders.get(row.id) ?? []), ...(draft.ownEntity(row.id) ? [OWN_GRAPH] : [])];
      const kg = isStored ? isStored.kg : graphOf(entry, place, graphs, snapshot);
      const rivals = row.type === "alias" ? draft.otherMeanings(nameKey(row.text), kg, row.id) : [];
      keep({ ...row, kg }, rivals, place);
    }
    if (replace) draft.removeAllBut(kept);
    return { entries: Array.from(kept.values(), ({ row }) => entryOf(row)) };
  });
}

/** Removes all the entries as one revision, or none. An own entity takes its aliases and blocks along. */
export function removeEntries(state: State, numbers: readonly number[]): Change {
  return OverlayDraft.commit(state, (draft) => {
    const rows = numbers.map((number) => {
      const row = draft.numbered(number);
      if (row) return row;
      throw new ApexError("not-found", `The overlay has no entry ${number}. List the entries to see their numbers.`);
    });
    for (const { number, type, id } of rows) {
      if (type === "entity") draft.removeOwn(id);
      else draft.remove(number);
    }
    return {};
  });
}

function ownId(label: string): string {
  const words = nameWords(label).map(({ start, end }) => label.slice(start, end).toLowerCase().replaceAll(" ", ""));
  return `${OWN_GRAPH}:${words.join("-")}`;
}

function graphsById(given: readonly PlacedEntry[], snapshot: EntityStore): Map<string, string[]> {
  const ids = new Set(given.flatMap(({ entry }) => entry.id ?? []));
  const graphsWith = (id: string) => snapshot.info.graphs.filter((graph) => snapshot.numberOf(id, graph) !== undefined);
  return new Map(Array.from(ids, (id) => [id, graphsWith(id).map(({ name }) => name)]));
}

/** The one graph that a link means, among those that have its id. */
function graphOf({ id, kg, text }: Link, place: string | undefined, graphs: readonly string[], snapshot: EntityStore) {
  const names = [...snapshot.info.graphs.map(({ name }) => name), OWN_GRAPH];
  if (kg !== undefined && !names.includes(kg))
    throw refusal(place, `the snapshot has no graph "${kg}". It has ${names.join(", ")}.`);
  const holders = graphs.filter((name) => name === (kg ?? name));
  if (holders.length === 1) return holders[0]!;
  if (holders.length > 1) throw refusal(place, `${holders.join(" and ")} both have an entity ${id}. Give its kg.`);
  // People write a name where the id belongs, and the words themselves may be near a name.
  const [near] = [id, text ?? ""].flatMap((words) => searchEntities(snapshot, words, undefined, 1));
  const guess = near === undefined ? undefined : snapshot.entity(near);
  const hint = guess ? ` Did you mean ${guess.id} (${guess.label})?` : "";
  const remedy = "Find the id with `apex search`, or add an entity of your own.";
  throw refusal(place, `${kg ?? "the snapshot"} has no entity ${id}.${hint} ${remedy}`);
}

function conflict({ type, text, id, kg }: EntryRow, place: string | undefined): string {
  const other = `another entry${place ? ` (${place})` : ""}`;
  return type === "entity"
    ? `${other} describes ${id} differently. Keep one, or give each its own id.`
    : `${other} says that "${text}" means ${id}, and words have one meaning in ${kg}. Keep one.`;
}

function refusal(place: string | undefined, fault: string): ApexError {
  return new ApexError("invalid-request", `${place ?? "The entry is refused"}: ${fault}`);
}
