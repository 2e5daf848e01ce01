import type { Profile } from "../../../src/graph/profile.js";
import type { Source, SourceContext } from "../../../src/sources/source.js";

type Texts = Readonly<Record<string, string | readonly string[]>>;

const mapValues = <T, U>(map: Readonly<Record<string, T>>, change: (value: T, key: string) => U) =>
  Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value, key)]));

export function terms(texts: Texts) {
  return mapValues(texts, (text, language) =>
    typeof text === "string" ? { language, value: text } : text.map((value) => ({ language, value })),
  );
}

/** A statement whose value is an item, if it looks like one, or else a string. */
export function statement(value: string, rank = "normal") {
  const datavalue = /^Q\d+$/.test(value)
    ? { value: { "entity-type": "item", "numeric-id": Number(value.slice(1)), id: value }, type: "wikibase-entityid" }
    : { value, type: "string" };
  return { mainsnak: { snaktype: "value", datavalue }, type: "statement", rank };
}

/** An entity as dumps write it, with an English label. `fields` replace its own. */
export function entity(id: string, label: string, claims: Texts = {}, fields: object = {}) {
  return {
    type: id.startsWith("P") ? "property" : "item",
    id,
    labels: terms({ en: label }),
    descriptions: {},
    aliases: {},
    claims: mapValues(claims, (values) => [values].flat().map((value) => statement(value))),
    sitelinks: {},
    ...fields,
  };
}

/** All that a source yields and reports. */
export async function collect(open: (context: SourceContext) => Source, languages = ["en"]) {
  const profiles: Profile[] = [];
  const notes: string[] = [];
  const relationNames: Record<string, string> = {};
  const source = open({
    languages,
    onNote: (problem, example) => notes.push(`${problem}: ${example}`),
    onRelationName: (relation, name) => Object.assign(relationNames, { [relation]: name }),
  });
  for await (const profile of source) profiles.push(profile);
  return { profiles, ids: profiles.map(({ id }) => id), notes, relationNames };
}
