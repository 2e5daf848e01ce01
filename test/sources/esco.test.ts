import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { escoBytes, readEsco } from "../../src/sources/esco.js";
import { scratch } from "../support/scratch.js";
import { describeWithData, shared } from "../support/shared.js";
import { CONCEPT_TABLES, E, GERMAN_TABLES, RELATION_TABLES, TURTLE } from "./esco-sample.js";
import { namesOf, run, zipOf } from "./reading.js";

const { path, write } = scratch();
const TABLES = { ...CONCEPT_TABLES, ...RELATION_TABLES, ...GERMAN_TABLES };

function folderOf(name: string, files: Record<string, string | Uint8Array>): string {
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(path(`${name}/${file}`)), { recursive: true });
    write(`${name}/${file}`, content);
  }
  return path(name);
}

const renamed = (rename: (name: string) => string) =>
  Object.fromEntries(Object.entries(TABLES).map(([name, content]) => [rename(name), content]));

describe("ESCO", () => {
  const folder = folderOf("plain", TABLES);

  it("gives each concept once, with its kind, types, names and relations", async () => {
    const { profiles, notes, labelled } = await run(readEsco, [folder]);
    expect(profiles.map(({ label, kind, isco, types }) => [label, kind, isco, types])).toEqual([
      ["Flyers", "group", "0110", ["ISCO group"]],
      ["kite pilot", "occupation", "0110", ["occupation"]],
      ["stunt kite pilot", "occupation", "0110", ["occupation"]],
      ["air skills", "group", undefined, ["skill group"]],
      ["launch/land kites", "skill", undefined, ["cross-sector", "green", "skill"]],
      ["wind", "knowledge", undefined, ["digital", "knowledge"]],
      ["tie knots", "skill", undefined, ["skill"]],
    ]);
    expect(namesOf(labelled("kite pilot"))).toEqual(["kite pilot 2 en", "kite flyer 1 en", "kiter 1 en"]);
    expect(labelled("kite pilot").relations).toEqual([
      { relation: "broader", object: `${E}/isco/C0110` },
      { relation: "essentialSkill", object: `${E}/skill/s1` },
      { relation: "optionalSkill", object: `${E}/skill/gone` },
    ]);
    expect(notes).toEqual([
      `deprecated concept skipped: ${E}/occupation/o3`,
      `relation to itself dropped: ${E}/skill/s1`,
    ]);
  });

  it("takes the label from the first language that has one, and splits pairs", async () => {
    const { labelled, notes } = await run(readEsco, [folder], ["de", "en", "sv"]);
    const pilot = labelled("Drachenpilot/Drachenpilotin");
    expect(pilot.description).toBe("Lässt Drachen steigen.");
    expect(namesOf(pilot)).toEqual(
      expect.arrayContaining(["Drachenpilot 2 de", "Drachenpilotin 2 de", "kite pilot 2 en"]),
    );
    expect(namesOf(labelled("launch/land kites"))).toHaveLength(1);
    expect(notes).toContain("no ESCO names in a language: sv");
  });

  it.each<[string, () => Promise<string[]>]>([
    [
      "two zips",
      async () => [
        write("r.zip", await zipOf(RELATION_TABLES)),
        write("c.ZIP", await zipOf({ ...GERMAN_TABLES, ...CONCEPT_TABLES })),
      ],
    ],
    [
      "a zip of a folder, from a Mac",
      async () => [
        write("m.zip", await zipOf({ ...renamed((name) => `a/${name}`), "__MACOSX/a/._skills_en.csv": "\0" })),
      ],
    ],
    ["a zip of zips", async () => [write("z.zip", await zipOf({ "inner.zip": await zipOf(TABLES) }))]],
    [
      "a folder with a zip beside other things",
      async () => [
        folderOf("mixed", {
          "e.zip": await zipOf(TABLES),
          "x.ttl": "bad",
          "old/skills_en.csv": "bad",
          "notes.csv": "",
        }),
      ],
    ],
    [
      "a folder above the files",
      async () => [
        folderOf(
          "deep",
          renamed((name) => `a/b/${name.toUpperCase()}`),
        ),
      ],
    ],
    ["single files", async () => Object.keys(TABLES).map((name) => `${folder}/${name}`)],
    ["the same files twice", async () => [folder, write("again.zip", await zipOf(TABLES))]],
    ["Turtle", async () => [write("e.ttl", TURTLE)]],
    ["gzipped Turtle", async () => [write("e.ttl.gz", gzipSync(TURTLE))]],
    ["a zip of Turtle", async () => [write("t.zip", await zipOf({ "esco.ttl": TURTLE }))]],
  ])("gives the same profiles from %s, and counts every byte", async (_, pathsOf) => {
    const paths = await pathsOf();
    for (const languages of [["en"], ["en", "de"]]) {
      const { profiles, counts } = await run(readEsco, paths, languages);
      expect(profiles).toEqual((await run(readEsco, [folder], languages)).profiles);
      expect(counts.reduce((a, b) => a + b)).toBe(await escoBytes(paths));
      expect(Math.min(...counts)).toBeGreaterThanOrEqual(0);
    }
  });

  it("reads a table of concepts under any name", async () => {
    const { profiles } = await run(readEsco, [write("mine.csv", CONCEPT_TABLES["skillGroups_en.csv"])]);
    expect(profiles).toMatchObject([{ label: "air skills", kind: "group" }]);
  });

  it("reports a zip's hash and release", async () => {
    const name = "ESCO dataset - v1.2.1 - classification - en - csv.zip";
    const zip = await zipOf(TABLES);
    const sha256 = createHash("sha256").update(zip).digest("hex");
    expect((await run(readEsco, [write(name, zip)])).files).toEqual([
      { name, bytes: zip.length, sha256, version: "1.2.1" },
    ]);
  });

  async function claiming(bytes: number) {
    const zip = await zipOf({ "skills_en.csv": CONCEPT_TABLES["skills_en.csv"] });
    zip.writeUInt32LE(bytes, zip.indexOf("PK\x01\x02") + 24);
    return zip;
  }

  it.each<[string, () => Promise<string[]>, RegExp]>([
    ["a missing path", async () => [path("nowhere")], /nowhere: there is no such file or folder/],
    [
      "a folder of other things",
      async () => [folderOf("other", { "a.csv": "x" })],
      /other: there are no ESCO files here/,
    ],
    ["relations alone", async () => [folderOf("edges", RELATION_TABLES)], /no ESCO concepts.*skills_en\.csv/],
    ["another language alone", async () => [folderOf("german", GERMAN_TABLES)], /no ESCO concepts with a name in en/],
    [
      "another vocabulary",
      async () => [write("o.ttl", '<urn:a> <http://www.w3.org/2004/02/skos/core#prefLabel> "a" .')],
      /--kg/,
    ],
    [
      "a cut-off zip",
      async () => [write("cut.zip", (await zipOf(TABLES)).subarray(0, 900))],
      /cut\.zip: the zip is cut off/,
    ],
    [
      "a changed byte",
      async () => [
        write(
          "bit.zip",
          Buffer.from((await zipOf(TABLES, false)).toString("latin1").replace("tie knots", "tie knobs"), "latin1"),
        ),
      ],
      /bit\.zip\/skills_en\.csv: .*wrong checksum/,
    ],
    [
      "a cut-off table",
      async () => [write("half.zip", await zipOf({ "skills_en.csv": CONCEPT_TABLES["skills_en.csv"].slice(0, 220) }))],
      /half\.zip\/skills_en\.csv, line 2: /,
    ],
    [
      "cut-off Turtle",
      async () => [write("cut.ttl", TURTLE.slice(0, -12))],
      /cut\.ttl: it is not valid Turtle .*line 27/,
    ],
    ["a huge table", async () => [write("big.zip", await claiming(3e8))], /unpacks past the limit of 256 MB/],
    [
      "a table longer than it claims",
      async () => [write("liar.zip", await claiming(10))],
      /liar\.zip\/skills_en\.csv: the zip is/,
    ],
    [
      "two releases",
      async () => [folderOf("both", { "esco-1.1.1.zip": await zipOf(TABLES), "esco-1.2.1.zip": await zipOf(TABLES) })],
      /from ESCO 1\.1\.1 and 1\.2\.1/,
    ],
  ])("refuses %s", async (_, pathsOf, message) => {
    await expect(run(readEsco, await pathsOf())).rejects.toMatchObject({
      name: "ApexError",
      message: expect.stringMatching(message),
    });
  });
});

describeWithData("the official ESCO files", () => {
  it("gives all of 1.1.1", async () => {
    const { profiles, files } = await run(readEsco, [shared("data/esco")]);
    const count = (type: string) => profiles.filter(({ types }) => types.includes(type)).length;
    expect(["occupation", "skill", "knowledge", "ISCO group", "skill group", "digital"].map(count)).toEqual([
      3007, 10837, 3059, 619, 640, 1201,
    ]);
    const needs = profiles.filter(({ kind }) => kind === "occupation").flatMap(({ relations }) => relations);
    // The file has 123,855 rows, and 67 of them are about an occupation that the release lacks.
    expect(needs.filter(({ relation }) => relation !== "broader")).toHaveLength(123_788);
    expect(files.map(({ version }) => version)).toEqual(["1.1.1", "1.1.1"]);
  });

  it("gives a part of 1.2.1 with French names", async () => {
    const paths = [shared("data/esco/v1.2.1-excerpt"), shared("data/esco/languages")];
    const { profiles, labelled } = await run(readEsco, paths, ["en", "fr"]);
    expect(
      profiles.filter(
        ({ mentions, kind }) => kind === "occupation" && mentions.some(({ language }) => language === "en"),
      ),
    ).toHaveLength(3039);
    expect(labelled("technical director").isco).toBe("2654");
    expect(namesOf(labelled("technical director"))).toContain("directrice technique 2 fr");
  });

  it("gives the SKOS export's concept", async () => {
    const { profiles } = await run(readEsco, [shared("data/esco/skos-excerpt.ttl")]);
    expect(profiles).toMatchObject([
      { label: "add paint hardeners", kind: "skill", types: ["occupation-specific", "skill"] },
    ]);
  });
});
