import type { Kind } from "../graph/profile.js";
import type { EntityStore } from "../snapshot/entity-store.js";
import { nameKey } from "../text/name-key.js";
import { overlaps, type Span } from "../text/span.js";
import { isStopWord } from "../text/stop-words.js";
import { separatesItems, spanOf, wordsIn } from "./name-finder.js";

/** The graph that own entities belong to. */
export const OWN_GRAPH = "own";

export interface OwnEntity {
  readonly id: string;
  readonly label: string;
  readonly kind: Kind | null;
  readonly description: string;
}

/** What people have added to the graphs. An entry whose entity the snapshot lacks does nothing. */
export interface OverlayContent {
  readonly revision: number;
  readonly entities: readonly OwnEntity[];
  /** These words always mean this entity, own or not. */
  readonly aliases: readonly { readonly text: string; readonly id: string }[];
  /** These words, or any words, never mean this entity. */
  readonly blocks: readonly { readonly text: string | null; readonly id: string }[];
}

export const EMPTY_OVERLAY: OverlayContent = { revision: 0, entities: [], aliases: [], blocks: [] };

/** An entity that a phrase is sure to mean. */
export interface Meant extends Pick<OwnEntity, "id" | "label" | "kind"> {
  readonly kg: string;
  readonly isco?: string;
  /** Its number in the snapshot, unless it is an own entity. */
  readonly number?: number;
}

/** "IT", "Go" and "SAT" are not "it", "go" and "sat". */
const LONGEST_CASED_NAME = 3;

/** An overlay, resolved against one snapshot. */
export class Overlay {
  readonly revision: number;
  readonly own: ReadonlyMap<string, OwnEntity>;
  readonly #names = new Map<string, { text: string; meant: Meant }[]>();
  readonly #prefixes = new Set<string>();
  readonly #blocks: ReadonlySet<string>;

  constructor(
    readonly content: OverlayContent,
    store: EntityStore,
  ) {
    const { revision, entities, aliases, blocks } = content;
    this.revision = revision;
    this.own = new Map(entities.map((entity) => [entity.id, entity]));
    this.#blocks = new Set(blocks.map(({ text, id }) => `${text === null ? "" : nameKey(text)}\n${id}`));
    for (const { text, id } of [...entities.map(({ label, id }) => ({ text: label, id })), ...aliases]) {
      const meant = this.#resolve(id, store);
      const key = nameKey(text);
      if (!meant || this.blocks(key, id)) continue;
      this.#names.set(key, [{ text, meant }, ...(this.#names.get(key) ?? [])]);
      for (const { index } of key.matchAll(/ /g)) this.#prefixes.add(key.slice(0, index));
    }
  }

  /** At most one entity of each graph: the latest entry wins. */
  meant(phrase: string, key: string): Meant[] {
    const names = (this.#names.get(key) ?? []).filter(({ text }) => fits(text, phrase, key));
    return names.map(({ meant }) => meant).filter(({ kg }, i) => names.findIndex(({ meant }) => meant.kg === kg) === i);
  }

  /** The entities with a name of the overlay's that has a word starting with this key. */
  search(key: string): Meant[] {
    const found = key ? [...this.#names].filter(([name]) => ` ${name}`.includes(` ${key}`)) : [];
    return found.flatMap(([, names]) => names.map(({ meant }) => meant));
  }

  blocks(key: string, id: string): boolean {
    return this.#blocks.size > 0 && (this.#blocks.has(`\n${id}`) || this.#blocks.has(`${key}\n${id}`));
  }

  /** Adds the overlay's names to the spans found in a stretch of text. Only a longer name outranks one of them. */
  withNames(text: string, stretch: Span, found: readonly Span[], isName: (span: Span) => boolean): readonly Span[] {
    if (this.#names.size === 0) return found;
    const holds = (a: Span, b: Span) => a.start <= b.start && a.end >= b.end && a.end - a.start > b.end - b.start;
    const own = this.#spansIn(text, stretch).filter(
      (span) => !found.some((other) => holds(other, span) && isName(other)),
    );
    const others = found.filter((span) => !own.some((other) => overlaps(span, other)));
    return [...own, ...others].sort((a, b) => a.start - b.start);
  }

  #spansIn(text: string, stretch: Span): Span[] {
    const words = wordsIn(text, stretch);
    const spans: Span[] = [];
    for (let from = 0; from < words.length; ) {
      let next = from + 1;
      let longest: Span | undefined;
      for (let to = from + 1, key = words[from]!.key; ; key += ` ${words[to++]!.key}`) {
        if (this.#names.has(key)) {
          const span = spanOf(text, words, { from, to });
          if (this.meant(text.slice(span.start, span.end), key).length > 0) [longest, next] = [span, to];
        }
        if (to === words.length || !this.#prefixes.has(key)) break;
      }
      if (longest) spans.push(longest);
      from = next;
    }
    return spans;
  }

  #resolve(id: string, store: EntityStore): Meant | undefined {
    const own = this.own.get(id);
    if (own) return { kg: OWN_GRAPH, id, label: own.label, kind: own.kind };
    const number = store.numberOf(id);
    if (number === undefined) return undefined;
    const { graph, label, kind, isco } = store.entity(number);
    return { kg: graph.name, id, label, kind: kind === "group" ? null : kind, isco, number };
  }
}

function fits(name: string, phrase: string, key: string): boolean {
  if (separatesItems(phrase) && !separatesItems(name)) return false;
  const cased = (key.length <= LONGEST_CASED_NAME || isStopWord(key)) && name !== name.toLowerCase();
  return !cased || phrase !== phrase.toLowerCase();
}
