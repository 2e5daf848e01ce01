import {
  ALTERNATIVE_WEIGHT,
  distinctNames,
  foldSpace,
  type Name,
  PREFERRED_WEIGHT,
  type Profile,
  type Relation,
  type StatedMatch,
} from "../../graph/profile.js";
import type { SourceContext } from "../source.js";
import { ANY_LANGUAGE, type Entity, ESCO_PROPERTIES, type Term } from "./entity.js";

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/;

/** An item's profile. A property is reported as a relation's name, and anything else as a note. */
export function profileOf(entity: Entity, context: SourceContext): Profile | undefined {
  const { id, labels, aliases } = entity;
  const languages = [...context.languages, ANY_LANGUAGE];
  const label = firstText(labels, languages) ?? firstText(aliases, languages);
  if (id.startsWith("P")) return void (label && context.onRelationName?.(id, label));
  if (!id.startsWith("Q")) return void context.onNote?.("neither an item nor a property", id);
  if (entity.dropped) return void context.onNote?.("item of a dropped class", id);
  if (!label) return void context.onNote?.("item without a name in the chosen languages", id);
  return {
    id,
    label,
    description: firstText(entity.descriptions, languages) ?? "",
    kind: null,
    popularity: entity.sitelinks,
    types: [],
    mentions: distinctNames([...namesOf(labels, PREFERRED_WEIGHT), ...namesOf(aliases, ALTERNATIVE_WEIGHT)]),
    relations: distinctRelations(
      id,
      entity.statements.filter(({ relation }) => !ESCO_PROPERTIES.has(relation)),
    ),
    matches: escoMatches(entity, context),
  };
}

/** An item's relations without repeats or self-loops. */
export function distinctRelations(id: string, relations: readonly Relation[]): Relation[] {
  const seen = new Set<string>();
  return relations.filter(({ relation, object }) => object !== id && seen.size < seen.add(relation + object).size);
}

function firstText(terms: readonly Term[], languages: readonly string[]): string | undefined {
  for (const language of languages) {
    const text = foldSpace(terms.find((term) => term.language === language)?.text ?? "");
    if (text) return text;
  }
  return undefined;
}

function namesOf(terms: readonly Term[], weight: number): Name[] {
  return terms.map(({ text, language }) => (language === ANY_LANGUAGE ? { text, weight } : { text, weight, language }));
}

function escoMatches({ id, statements }: Entity, context: SourceContext): StatedMatch[] {
  const uris = new Set<string>();
  for (const { relation, object } of statements) {
    const prefix = ESCO_PROPERTIES.get(relation);
    if (!prefix) continue;
    const uuid = UUID.exec(object.toLowerCase())?.[0];
    if (uuid) uris.add(prefix + uuid);
    else context.onNote?.("malformed ESCO id", id);
  }
  return Array.from(uris, (object) => ({ object, match: "exact" }));
}
