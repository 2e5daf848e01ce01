import type { GoldAd } from "../../src/evaluate/gold.js";
import { hashText } from "../../src/prune/hash.js";
import type { Entity, EntityStore } from "../../src/snapshot/entity-store.js";
import { entityText } from "../../src/snapshot/entity-text.js";
import type { GraphInfo, GraphRole } from "../../src/snapshot/info.js";
import { nameKey } from "../../src/text/name-key.js";

const LANGUAGE = "en";
// These are the values that trained the shipped model.
const LONGEST_NAME_WORDS = 6;
const ALIASED_ITEMS = 15_000;
const NAMESAKES = 4;

/** The entities to train on, numbered as corpus.py expects: every concept, then the items that matter to some ads. */
export class CorpusEntities {
  readonly concepts: readonly Entity[];
  readonly items: readonly Entity[];
  readonly #places: ReadonlyMap<number, number>;

  constructor(
    private readonly store: EntityStore,
    ads: readonly GoldAd[],
  ) {
    this.concepts = this.graphs("domain")
      .flatMap((graph) => [...store.entities(graph)])
      .filter(({ kind }) => kind !== "group");
    const keys = namesIn(ads, store);
    this.items = this.graphs("background").flatMap((graph) => itemsInUse(store, graph, ads, keys));
    this.#places = new Map([...this.concepts, ...this.items].map(({ number }, place) => [number, place]));
  }

  graphs(role: GraphRole): GraphInfo[] {
    return this.store.info.graphs.filter((graph) => graph.role === role);
  }

  /** The number of the entity that these links name in a graph of this role, if the snapshot has it. */
  linked(links: Readonly<Record<string, string>>, role: GraphRole): number | undefined {
    return this.graphs(role).flatMap((graph) => this.#placeOf(this.store.numberOf(links[graph.name] ?? "", graph)))[0];
  }

  /** The items that the product would offer first for these words. */
  namesakes(text: string): number[] {
    return this.graphs("background")
      .flatMap((graph) => this.store.namesakes(nameKey(text), LANGUAGE, graph, NAMESAKES))
      .flatMap(({ entity }) => this.#placeOf(entity));
  }

  #placeOf(number: number | undefined): number | [] {
    return (number === undefined ? undefined : this.#places.get(number)) ?? [];
  }
}

export function describeEntity(entity: Entity) {
  return { text: entityText(entity), names: namesOf(entity), kind: entity.kind, description: entity.description };
}

function namesOf({ mentions }: Entity): string[] {
  return mentions.filter(({ language = LANGUAGE }) => language === LANGUAGE).map(({ text }) => text);
}

/** Every item that the ads name or link to, and a sample with aliases that keeps the encoder general. */
function itemsInUse(store: EntityStore, graph: GraphInfo, ads: readonly GoldAd[], keys: ReadonlySet<string>): Entity[] {
  const linked = new Set(ads.flatMap(({ mentions }) => mentions.map(({ links }) => links[graph.name])));
  const used: Entity[] = [];
  const aliased: [order: number, number: number][] = [];
  for (const item of store.entities(graph)) {
    const names = namesOf(item);
    if (!item.label) continue;
    if (linked.has(item.id) || names.some((name) => keys.has(nameKey(name)))) used.push(item);
    else if (names.length > 1 && item.description) aliased.push([hashText(item.id), item.number]);
  }
  const sample = aliased.sort((a, b) => a[0] - b[0]).slice(0, ALIASED_ITEMS);
  return used.concat(sample.map(([, number]) => store.entity(number)));
}

/** The keys of the names that stand in the ads. */
function namesIn(ads: readonly GoldAd[], store: EntityStore): Set<string> {
  const statuses = new Map<string, ReturnType<EntityStore["nameStatus"]>>();
  for (const { text } of ads) {
    const words = nameKey(text).split(" ");
    for (let from = 0; from < words.length; from++) {
      for (let to = from + 1; to <= Math.min(from + LONGEST_NAME_WORDS, words.length); to++) {
        const key = words.slice(from, to).join(" ");
        const status = statuses.get(key) ?? store.nameStatus(key);
        statuses.set(key, status);
        if (!status.continues) break;
      }
    }
  }
  return new Set([...statuses].filter(([, { named }]) => named).map(([key]) => key));
}
