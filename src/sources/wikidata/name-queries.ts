import { foldSpace } from "../../graph/profile.js";
import { ANY_LANGUAGE, INSTANCE_OF, type Selection, SUBCLASS_OF } from "./entity.js";
import { bestKnownFirst, groupRows, type QueryService, type Row } from "./query-service.js";

/** A few hundred names. A query holds them twice, and stays under the 200 kB that Jetty takes in a form by default. */
const LITERAL_BYTES_PER_QUERY = 60_000;
/** Alignment ranks up to four items for a name; the rest are mostly songs and films. */
const MAX_NAMESAKES = 6;
/** Wikibase's limit on a label or an alias. */
const MAX_NAME_LENGTH = 250;
const MAX_ACRONYM_LENGTH = 5;
/** A longer name in lower case is a phrase, which with capitals would be the title of a work. */
const MAX_CAPITALISED_WORDS = 3;
/** No label holds these, and SPARQL expands `\u` before it looks at quotes (SPARQL 1.1 Query, 19.2). */
const UNSAFE = /[\p{Cc}\p{Cs}]|\\u/iu;

/** The names that are worth asking for, without repeats, in batches of one query each. */
export function nameBatches(names: readonly string[], { languages }: Selection): string[][] {
  const clean = new Set(names.map((name) => foldSpace(name).normalize()));
  const batches: string[][] = [];
  let bytes = Infinity;
  for (const name of clean) {
    if (!name || name.length > MAX_NAME_LENGTH || UNSAFE.test(name)) continue;
    if (bytes >= LITERAL_BYTES_PER_QUERY) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)!.push(name);
    bytes += new URLSearchParams({ "": literalsOf([name], languages) }).toString().length;
  }
  return batches;
}

/** For each name, the likeliest items that have it as a label or an alias, best first. */
export async function itemsNamed(
  service: QueryService,
  names: readonly string[],
  { languages, droppedClasses }: Selection,
): Promise<string[][]> {
  const rows = await service.selectFor(names, (some) => nameQuery(literalsOf(some, languages)));
  const dropped = new Set(rows.filter((row) => !row.parent && droppedClasses.has(row.class ?? "")).map((r) => r.item));
  const bySpelling = groupRows(rows, "name");
  return names.map((name) => {
    const namesakes = spellingsOf(name).flatMap((spelling) => bySpelling.get(spelling) ?? []);
    namesakes.sort((a, b) => likeness(b, name) - likeness(a, name) || bestKnownFirst(a, b));
    return [...new Set(namesakes.map(({ item }) => item))].filter((item) => !dropped.has(item)).slice(0, MAX_NAMESAKES);
  });
}

/** Wikidata writes common nouns in lower case and gives concepts a superclass; a film called "Welder" has neither. */
function likeness(row: Row, name: string): number {
  return Number(row.name === name) + Number(row.parent !== undefined);
}

/** An index finds only exact literals, and LCASE() would scan every label, so the usual cases are spelled out. */
function spellingsOf(name: string): string[] {
  const lower = name.toLowerCase();
  if (name.split(" ").length > MAX_CAPITALISED_WORDS) return [...new Set([name, lower])];
  const capitals = (pattern: RegExp) => name.replace(pattern, (letter) => letter.toUpperCase());
  const acronym = name.length <= MAX_ACRONYM_LENGTH ? [name.toUpperCase()] : [];
  return [...new Set([name, lower, capitals(/^./u), capitals(/(?<!\S)\S/gu), ...acronym])];
}

/** A JSON string is also a SPARQL string. */
function literalsOf(names: readonly string[], languages: readonly string[]): string {
  const tags = [...languages, ANY_LANGUAGE];
  const spellings = [...new Set(names.flatMap(spellingsOf))];
  return spellings.flatMap((text) => tags.map((tag) => `${JSON.stringify(text)}@${tag}`)).join(" ");
}

/** Each branch has its own VALUES, so that no engine has to push them into a union of all labels. */
function nameQuery(literals: string): string {
  const branch = (predicate: string) => `{ VALUES ?name { ${literals} } ?item ${predicate} ?name }`;
  return `SELECT ?name ?item ?sitelinks ?class ?parent WHERE {
  ${branch("rdfs:label")} UNION ${branch("skos:altLabel")}
  OPTIONAL { ?item wikibase:sitelinks ?sitelinks }
  OPTIONAL { ?item wdt:${INSTANCE_OF} ?class }
  OPTIONAL { ?item wdt:${SUBCLASS_OF} ?parent }
}`;
}
