import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import type { Profile } from "../../src/graph/profile.js";
import { packageFile } from "../../src/package-files.js";
import { readEsco } from "../../src/sources/esco.js";
import type { Source, SourceContext } from "../../src/sources/source.js";
import { readWikidataDump } from "../../src/sources/wikidata/dump.js";
import { nameKey } from "../../src/text/name-key.js";
import { describeWithData, shared } from "../support/shared.js";

/** The share of linked mentions in unseen ads that kg/starter/README.md promises. */
const MIN_COVERAGE = 0.75;

const GRAPHS = [
  {
    kg: "esco",
    readStarter: (context: SourceContext) => readEsco([packageFile("kg/starter/esco")], context),
    readReal: (context: SourceContext) =>
      readEsco([shared("data/esco/esco-1.1.1-en.zip"), shared("data/esco/esco-1.1.1-relations.zip")], context),
  },
  {
    kg: "wikidata",
    readStarter: (context: SourceContext) => readWikidataDump(packageFile("kg/starter/wikidata.json"), context),
    readReal: (context: SourceContext) =>
      readWikidataDump(shared("data/wikidata/slice.json.gz"), context, { threads: 1 }),
  },
] as const;

describe.each(GRAPHS)("the starter's $kg files", ({ kg, readStarter, readReal }) => {
  const notes: string[][] = [];
  let starter: Map<string, Profile>;
  let profiles: Profile[];

  beforeAll(async () => {
    starter = await byId(readStarter({ languages: ["en"], onNote: (...note) => notes.push(note) }));
    profiles = [...starter.values()];
  });

  it("give 1,200 entities, and nothing to remark on", () => {
    expect(profiles.filter(({ kind }) => kind !== "group")).toHaveLength(1200);
    expect(notes).toEqual([]);
  });

  it("relate their own entities only", () => {
    const objects = profiles.flatMap(({ relations }) => relations.map(({ object }) => object));
    expect(objects).not.toEqual([]);
    expect(objects.filter((id) => !starter.has(id))).toEqual([]);
  });

  it("have no alias that also names another entity", () => {
    const owners = new Map<string, Set<string>>();
    const names = profiles
      .filter(({ kind }) => kind !== "group")
      .flatMap(({ id, label, mentions }) => mentions.map(({ text }) => ({ id, label, text, key: nameKey(text) })));
    for (const { id, key } of names) owners.set(key, (owners.get(key) ?? new Set<string>()).add(id));
    expect(names.filter(({ label, text, key }) => text !== label && owners.get(key)!.size > 1)).toEqual([]);
  });

  if (kg === "wikidata") {
    it("describe every item in a few words, which the network encodes with its label", () => {
      expect(profiles.filter(({ description }) => !/^\S+( \S+){2,8}$/.test(description))).toEqual([]);
    });
  }

  describeWithData("beside the public data", () => {
    let real: Map<string, Profile>;

    beforeAll(async () => {
      real = await byId(readReal({ languages: ["en"] }), (id) => starter.has(id));
    });

    it("keep the published ids, preferred names, kinds and ISCO codes", () => {
      const facts = ({ id, label, kind, isco }: Profile) => [id, { label, kind, isco }];
      expect(Object.fromEntries(profiles.map(facts))).toEqual(Object.fromEntries([...real.values()].map(facts)));
    });

    it("state only published types and relations", () => {
      const statements = ({ id, types, relations }: Profile) => [
        ...types.map((type) => `${id} ${type}`),
        ...relations.map(({ relation, object }) => `${id} ${relation} ${object}`),
      ];
      const published = new Set([...real.values()].flatMap(statements));
      expect(profiles.flatMap(statements).filter((statement) => !published.has(statement))).toEqual([]);
    });

    it("repeat no published description", () => {
      const isRepeat = ({ id, description }: Profile) => description && description === real.get(id)?.description;
      expect(profiles.filter(isRepeat)).toEqual([]);
    });

    it("cover most linked mentions of ads that played no part in the selection", () => {
      const ads = readFileSync(shared("data/labelled-ads/dev.jsonl"), "utf8").trim().split("\n");
      const links = ads
        .flatMap((line) => (JSON.parse(line) as { mentions: Record<typeof kg, string | null>[] }).mentions)
        .flatMap((mention) => mention[kg] ?? []);
      expect(links.filter((id) => starter.has(id)).length / links.length).toBeGreaterThanOrEqual(MIN_COVERAGE);
    });
  });
});

async function byId(source: Source, isWanted = (_id: string) => true): Promise<Map<string, Profile>> {
  const profiles = new Map<string, Profile>();
  for await (const profile of source) if (isWanted(profile.id)) profiles.set(profile.id, profile);
  return profiles;
}
