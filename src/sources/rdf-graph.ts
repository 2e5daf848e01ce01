import type { Quad, Term } from "n3";
import type { Relation, StatedMatch } from "../graph/profile.js";
import { isWanted, type Wording } from "./concepts.js";
import type { Bytes } from "./decode-text.js";
import {
  BUILT_IN,
  ESCO,
  type Field,
  type Meaning,
  OBO_IN_OWL,
  OWL,
  predicateMeanings,
  SKOSXL,
} from "./rdf-vocabulary.js";
import type { SourceContext } from "./source.js";
import { readTriples } from "./triples.js";

/** A wording, or the id of the resource that holds one. */
export type Stated = Wording | { readonly holder: string; readonly rank: number };

export interface Resource extends Partial<Record<Field, string[]>> {
  readonly id: string;
  name?: Stated[];
  description?: Stated[];
  /** A relation from a graph's own vocabulary has its predicate's IRI for a name. */
  relations?: Relation[];
  matches?: StatedMatch[];
  /** It has names in languages that were not asked for. */
  hasOtherNames?: boolean;
}

/** Most of the subjects in ESCO's export have one of these types, which tell nothing. */
const IGNORED_TYPES = [`${SKOSXL}Label`, `${ESCO}NodeLiteral`, `${ESCO}AssociationObject`, `${OWL}Axiom`];

/** The little of some RDF documents that profiles need, in the languages asked for. Triples come in any order. */
export class RdfGraph {
  readonly resources = new Map<string, Resource>();
  /** The text of SKOS-XL labels and of ESCO's node literals. */
  readonly texts = new Map<string, { readonly text: string; readonly language: string }>();
  /** Node literals whose text has not come yet, with their language. */
  readonly #languages = new Map<string, string>();
  readonly #words = new Map<string, string>();
  readonly #meanings = predicateMeanings();
  readonly #context: SourceContext;
  #documents = 0;

  constructor(context: SourceContext) {
    this.#context = context;
  }

  async read(bytes: Bytes, name: string): Promise<void> {
    this.#documents++;
    await readTriples(bytes, name, (triple) => this.#add(triple));
  }

  #add({ subject, predicate, object }: Quad): void {
    const isLiteral = object.termType === "Literal";
    const meaning: Meaning | undefined =
      this.#meanings.get(predicate.value) ??
      (isLiteral || BUILT_IN.test(predicate.value)
        ? undefined
        : { is: "relation", relation: this.#word(predicate.value) });
    if (!meaning) return;
    const id = this.#idOf(subject);
    const value = this.#idOf(object);
    const language = isLiteral ? object.language.toLowerCase() : "";
    switch (meaning.is) {
      case "name":
      case "description": {
        const { is, rank } = meaning;
        const resource = this.#resource(id);
        if (!isLiteral) append(resource, is, { holder: detach(value), rank });
        else if (isWanted(language, this.#context)) append(resource, is, { text: detach(value), language, rank });
        else if (is === "name") resource.hasOtherNames = true;
        return;
      }
      case "text": {
        const stated = this.#languages.get(id) ?? language;
        this.#languages.delete(id);
        if (isWanted(stated, this.#context)) this.texts.set(detach(id), { text: detach(value), language: stated });
        return;
      }
      case "textLanguage": {
        const stated = this.#word(value.toLowerCase());
        const held = this.texts.get(id);
        if (!held) this.#languages.set(detach(id), stated);
        else if (isWanted(stated, this.#context)) this.texts.set(id, { ...held, language: stated });
        else this.texts.delete(id);
        return;
      }
      case "citation":
        if (!isLiteral) append(this.#resource(value), "type", `${OBO_IN_OWL}DbXref`);
        return;
      case "relation": {
        const [from, to] = meaning.inverse ? [value, id] : [id, value];
        if (!isLiteral)
          append(this.#resource(from), "relations", { relation: meaning.relation, object: this.#word(to) });
        return;
      }
      case "match":
        if (object.termType !== "BlankNode")
          append(this.#resource(id), "matches", { match: meaning.match, object: detach(value) });
        return;
      case "field":
        if (!IGNORED_TYPES.includes(value)) append(this.#resource(id), meaning.field, this.#word(value));
    }
  }

  /** The name of a blank node holds only within its document. */
  #idOf(term: Term): string {
    return term.termType === "BlankNode" ? `_:${this.#documents}.${term.value}` : term.value;
  }

  #resource(id: string): Resource {
    let resource = this.resources.get(id);
    if (!resource) {
      resource = { id: this.#word(id) };
      this.resources.set(resource.id, resource);
    }
    return resource;
  }

  /** The one copy of a string that recurs. */
  #word(text: string): string {
    let word = this.#words.get(text);
    if (word === undefined) {
      word = detach(text);
      this.#words.set(word, word);
    }
    return word;
  }
}

type ListKey = Exclude<keyof Resource, "id" | "hasOtherNames">;

function append<Key extends ListKey>(resource: Resource, key: Key, item: NonNullable<Resource[Key]>[number]): void {
  resource[key] ??= [];
  (resource[key] as unknown[]).push(item);
}

/** A copy that stands alone. In V8, a slice of a parser's input keeps that whole piece of input alive. */
function detach(text: string): string {
  return Buffer.from(text).toString();
}
