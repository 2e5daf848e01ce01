import type { Name, Relation } from "../../graph/profile.js";
import { JsonCursor } from "./json-cursor.js";

/** The language code of the names that hold in every language. */
export const ANY_LANGUAGE = "mul";
export const INSTANCE_OF = "P31";
export const SUBCLASS_OF = "P279";

/** The properties that state an ESCO id, with what comes before that id in ESCO's URIs. */
export const ESCO_PROPERTIES: ReadonlyMap<string, string> = new Map([
  ["P4644", "http://data.europa.eu/esco/skill/"],
  ["P4652", "http://data.europa.eu/esco/occupation/"],
]);

/** An item with one of these is a concept, whatever else an editor has said it is. */
const KEEPING_PROPERTIES = [SUBCLASS_OF, ...ESCO_PROPERTIES.keys()];
/** Without the opening quote, a byte so common that it would slow the search. */
const KEEPING_KEYS = KEEPING_PROPERTIES.map((property) => Buffer.from(`${property}"`));

/** Items, properties, lexemes and the rest. Wikibase keeps the number in 32 bits. */
const ENTITY_ID = /^[A-Z][1-9]\d{0,9}$/;
export const isItemId = (id: string) => id.startsWith("Q") && ENTITY_ID.test(id);

export interface Selection {
  readonly languages: readonly string[];
  readonly droppedClasses: ReadonlySet<string>;
}

export type Term = Required<Pick<Name, "language" | "text">>;

/** The part of Wikibase's JSON (its docs/topics/json.md) that profiles are made from. */
export interface Entity {
  id: string;
  labels: Term[];
  descriptions: Term[];
  aliases: Term[];
  /** Statements that are not deprecated, and whose value is an item or an ESCO id. */
  statements: Relation[];
  sitelinks: number;
  /** An instance of a dropped class. Its other fields may be incomplete. */
  dropped: boolean;
}

/** Reads one entity's JSON, stopping as soon as it is known to be dropped. Faults are SyntaxErrors. */
export function readEntity(bytes: Buffer, { languages, droppedClasses }: Selection): Entity {
  const json = new JsonCursor(bytes);
  const entity: Entity = {
    id: "",
    labels: [],
    descriptions: [],
    aliases: [],
    statements: [],
    sitelinks: 0,
    dropped: false,
  };
  for (let more = json.firstKey(); more; more = json.nextKey()) {
    if (json.keyIs("id")) entity.id = json.string();
    else if (json.keyIs("labels")) entity.labels = readTerms(json, languages);
    else if (json.keyIs("descriptions")) entity.descriptions = readTerms(json, languages);
    else if (json.keyIs("aliases")) entity.aliases = readTerms(json, languages);
    else if (json.keyIs("sitelinks")) entity.sitelinks = countKeys(json);
    else if (!json.keyIs("claims")) json.skip();
    else {
      for (let more = json.firstKey(); more; more = json.nextKey()) {
        const relation = json.key();
        const objects = readStatements(json, ESCO_PROPERTIES.has(relation));
        for (const object of objects) entity.statements.push({ relation, object });
        if (relation !== INSTANCE_OF || !objects.some((object) => droppedClasses.has(object))) continue;
        entity.dropped = true;
        if (isItemId(entity.id) && !KEEPING_KEYS.some((key) => bytes.includes(key))) return entity;
      }
    }
  }
  json.end();
  if (!ENTITY_ID.test(entity.id)) throw new SyntaxError("it has no id such as Q42");
  entity.dropped &&= !entity.statements.some(({ relation }) => KEEPING_PROPERTIES.includes(relation));
  return entity;
}

/** A map from languages to one term each, or to a list of them. */
function readTerms(json: JsonCursor, languages: readonly string[]): Term[] {
  const terms: Term[] = [];
  const isKey = (language: string) => json.keyIs(language);
  for (let more = json.firstKey(); more; more = json.nextKey()) {
    const language = isKey(ANY_LANGUAGE) ? ANY_LANGUAGE : languages.find(isKey);
    if (!language) json.skip();
    else if (json.atObject()) terms.push({ language, text: readText(json) });
    else
      for (let more = json.firstElement(); more; more = json.nextElement())
        terms.push({ language, text: readText(json) });
  }
  return terms;
}

function readText(json: JsonCursor): string {
  return readField(json, "value", () => json.string()) ?? "";
}

function countKeys(json: JsonCursor): number {
  let count = 0;
  for (let more = json.firstKey(); more; more = json.nextKey(), count++) json.skip();
  return count;
}

/** Normal statements count beside preferred ones, which would otherwise hide valid parents. */
function readStatements(json: JsonCursor, valuesAreText: boolean): string[] {
  const values: string[] = [];
  const readValue = () => (valuesAreText ? json.string() : readItemId(json));
  // `somevalue` and `novalue` snaks have no datavalue.
  const readDatavalue = () => readField(json, "value", readValue);
  for (let more = json.firstElement(); more; more = json.nextElement()) {
    let value: string | undefined;
    let deprecated = false;
    for (let more = json.firstKey(); more; more = json.nextKey()) {
      if (json.keyIs("mainsnak")) value = readField(json, "datavalue", readDatavalue);
      else if (json.keyIs("rank")) deprecated = json.string() === "deprecated";
      else json.skip();
    }
    if (value && !deprecated) values.push(value);
  }
  return values;
}

/** Dumps of 2015 have `numeric-id` without `id`; today it is `id` that is guaranteed. */
function readItemId(json: JsonCursor): string | undefined {
  if (!json.atObject()) return void json.skip();
  let id: string | undefined;
  let type: string | undefined;
  for (let more = json.firstKey(); more; more = json.nextKey()) {
    if (json.keyIs("id")) id = json.string();
    else if (json.keyIs("entity-type")) type = json.string();
    else if (!id && json.keyIs("numeric-id")) id = `Q${json.literal()}`;
    else json.skip();
  }
  return type === "item" ? id : undefined;
}

function readField<T>(json: JsonCursor, key: string, read: () => T): T | undefined {
  let value: T | undefined;
  for (let more = json.firstKey(); more; more = json.nextKey()) {
    if (json.keyIs(key)) value = read();
    else json.skip();
  }
  return value;
}
