import type { GoldAd } from "../../src/evaluate/gold.js";
import { KINDS } from "../../src/graph/profile.js";
import type { CountsFile } from "../../src/model/counts.js";
import type { EntityStore } from "../../src/snapshot/entity-store.js";
import { nameKey } from "../../src/text/name-key.js";

/** A longer phrase that only one ad has will hardly come again. */
const LONGEST_RARE_PHRASE_WORDS = 3;
const LONGEST_PHRASE_WORDS = 8;

class Tally<Key> extends Map<Key, number> {
  add(key: Key): void {
    this.set(key, (this.get(key) ?? 0) + 1);
  }

  sorted(): [Key, number][] {
    return [...this].sort((a, b) => b[1] - a[1]);
  }
}

/** Counts what some labelled ads show, each thing once an ad. The store gives labels and types. */
export function countAds(ads: readonly GoldAd[], store: EntityStore): CountsFile {
  const tally = () => new Tally<string>();
  const [used, marked, linked, paired, kinds] = [tally(), tally(), tally(), tally(), tally()];
  const has = (id: string | undefined): id is string => id !== undefined && store.numberOf(id) !== undefined;
  const graphs = (["domain", "background"] as const).map(
    (role) => store.info.graphs.find((graph) => graph.role === role)?.name ?? "",
  );
  for (const { mentions } of ads) {
    const once = (counted: Tally<string>, keysOf: (key: string, ids: string[], kind: string) => string[]) => {
      const keys = mentions.flatMap(({ text, links, kind }) =>
        keysOf(nameKey(text), graphs.map((kg) => links[kg]).filter(has), kind ?? ""),
      );
      for (const key of new Set(keys)) counted.add(key);
    };
    once(used, (_, ids) => ids);
    once(marked, (key) => (key ? [key] : []));
    once(linked, (key, ids) => ids.map((id) => `${key}\t${id}`));
    once(paired, (_, ids) => (ids.length === 2 ? [ids.join("\t")] : []));
    once(kinds, (_, ids, kind) => ids.map((id) => `${id}\t${kind}`));
  }

  const entities = used.sorted().map(([id, count]) => ({ count, ...store.entity(store.numberOf(id)!) }));
  const places = new Map(entities.map(({ id }, place) => [id, place]));
  const written = countWritten(ads, marked);
  const phrases = new Map<string, number[]>();
  for (const [key, count] of marked) {
    const longest = count > 1 ? LONGEST_PHRASE_WORDS : LONGEST_RARE_PHRASE_WORDS;
    if (key.split(" ").length <= longest) phrases.set(key, [Math.max(count, written.get(key) ?? 0), count]);
  }
  for (const [[key, id], count] of split(linked)) phrases.get(key)?.push(places.get(id)!, count);

  const types = new Map<string, number[]>();
  for (const [[id, kind]] of split(kinds)) {
    const entity = entities[places.get(id)!]!;
    for (const type of entity.graph.role === "background" ? entity.types : []) {
      types.set(
        type,
        KINDS.map((other, i) => (types.get(type)?.[i] ?? 0) + Number(other === kind)),
      );
    }
  }
  return {
    entities: entities.map(({ id, count, label, graph }) =>
      graph.role === "domain" ? [id, count, label] : [id, count],
    ),
    phrases: Object.fromEntries([...phrases].sort()),
    partners: split(paired).map(([[concept, item], count]) => [places.get(concept)!, places.get(item)!, count]),
    types: Object.fromEntries([...types].sort()),
  };
}

function split(tally: Tally<string>): [[string, string], number][] {
  return tally.sorted().map(([key, count]) => [key.split("\t") as [string, string], count]);
}

/** In how many ads each of some phrases stands, marked or not. */
function countWritten(ads: readonly GoldAd[], phrases: ReadonlyMap<string, number>): Tally<string> {
  const written = new Tally<string>();
  for (const { text } of ads) {
    const words = nameKey(text).split(" ");
    const runs = words.flatMap((_, from) =>
      Array.from({ length: LONGEST_PHRASE_WORDS }, (_, i) => words.slice(from, from + i + 1).join(" ")),
    );
    for (const key of new Set(runs.filter((run) => phrases.has(run)))) written.add(key);
  }
  return written;
}
