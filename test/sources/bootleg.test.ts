import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { distinctNames, KINDS, MATCH_TYPES, type Profile } from "../../src/graph/profile.js";
import { toBootleg } from "../../src/sources/bootleg.js";
import { readGraph } from "../../src/sources/graph.js";
import { scratch } from "../support/scratch.js";
import { namesOf, run } from "./reading.js";

const { write } = scratch();
const read = (content: string, languages?: string[]) => run(readGraph, [write("g.jsonl", content)], languages);

describe("Bootleg profiles", () => {
  it("gives back any profile that was written", async () => {
    const word = fc.string({ unit: fc.constantFrom(...'aé😀"#'), minLength: 1 });
    const name = fc.record(
      { text: word, weight: fc.nat(), language: fc.constantFrom("en", "de") },
      { requiredKeys: ["text", "weight"] },
    );
    const profile = fc
      .record({
        id: word,
        description: fc.oneof(fc.constant(""), word),
        kind: fc.constantFrom(null, "group" as const, ...KINDS),
        isco: fc.constantFrom(undefined, "0110"),
        popularity: fc.constantFrom(undefined, 0, 7),
        types: fc.uniqueArray(word),
        mentions: fc.array(name, { minLength: 1 }).map(distinctNames),
        relations: fc.array(fc.record({ relation: word, object: word })),
        matches: fc.array(fc.record({ match: fc.constantFrom(...MATCH_TYPES), object: word })),
      })
      .map((rest): Profile => ({ ...rest, label: rest.mentions.at(-1)!.text }));
    const property = fc.asyncProperty(profile, async (written) => {
      expect((await read(JSON.stringify(toBootleg(written)), ["en", "de"])).profiles).toEqual([written]);
    });
    await fc.assert(property, { seed: 1 });
  });

  it("writes only Bootleg's own fields for a plain profile", async () => {
    const line = {
      entity_id: "a",
      mentions: [["x", 2]],
      title: "x",
      description: "",
      types: { apex: ["t"] },
      relations: [],
    };
    const { profiles } = await read(JSON.stringify(line));
    expect(JSON.stringify(toBootleg(profiles[0]!))).toBe(JSON.stringify(line));
  });

  it.each([
    [
      {
        mentions: [
          ["x", 1],
          ["y", 9],
        ],
      },
      "y",
      ["x 1 *", "y 9 *"],
    ],
    [{ mentions: [["go", 9]], title: "Go" }, "Go", ["Go 2 *", "go 9 *"]],
    [
      {
        mentions: [
          ["Tee", 2],
          ["tea", 2],
        ],
        title: "Tee",
        languages: ["de", "en"],
      },
      "tea",
      ["tea 2 en"],
    ],
  ])("finds the label of %j", async (fields, label, names) => {
    const { labelled } = await read(JSON.stringify({ entity_id: "a", ...fields }));
    expect(namesOf(labelled(label))).toEqual(names);
  });

  const FIRST = '{"entity_id":"a","mentions":[["x",1]]}\n';

  it("notes a profile without a name", async () => {
    expect((await read(`${FIRST}{"entity_id":"b","mentions":[]}`)).notes).toEqual([
      "concept without a name skipped: b",
    ]);
  });

  it.each([
    [FIRST, 'the id "a" was used before'],
    ['{"entity_id":"b","ment', "it is not valid JSON"],
    ['{"entity_id":"b","mentions":["x"]}', '"mentions.0" is wrong'],
    ['{"entity_id":"b","mentions":[],"languages":["en"]}', '"languages" is wrong'],
    ["[]", "the value is wrong"],
  ])("refuses %j", async (second, message) => {
    await expect(read(FIRST + second)).rejects.toThrow(`g.jsonl, line 2: ${message}`);
  });
});
