import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import { build } from "../../src/index.js";
import { SKILL, SKILLS_CSV } from "../build/graphs.js";
import { FRENCH_AD } from "../support/ads.js";
import { apex } from "../support/cli.js";
import { scratch } from "../support/scratch.js";

const { path, write } = scratch();
const dataDir = path("data");
const german = write("skills_de.csv", `conceptUri,preferredLabel\n${SKILL}2,Imkerei`);
await build({ esco: [write("skills_en.csv", SKILLS_CSV), german], languages: ["en", "de"] }, { dataDir });

const GERMAN_AD = "Wir suchen eine Fachkraft mit Erfahrung in der Imkerei, die gern im Freien arbeitet.";
const ADS = ["You know beekeeping.", GERMAN_AD, FRENCH_AD].map((text) => JSON.stringify({ text })).join("\n");

it.concurrent("counts the ads in other languages, marks their rows, and labels all in one language", async () => {
  const { status, stdout, stderr } = await apex(dataDir, ["annotate", "--format=csv", "--label-language=de"], ADS);
  expect(parse(stdout, { columns: true })).toMatchObject([
    { status: "ok", label: "Imkerei", language: "en", warning: "" },
    { status: "ok", label: "Imkerei", language: "de", warning: "names-only" },
    { status: "unsupported", label: "", language: "fr", warning: "unsupported-language" },
  ]);
  expect(stderr).toMatch(/2 of 3 ads, 1 of them on exact names.*; 1 in an unsupported language.*Line 3.*en,fr/);
  expect(status).toBe(0);
});

it.concurrent.each(["table", "html"])("shows the warnings as %s", async (format) => {
  const { stdout } = await apex(dataDir, ["annotate", "--format", format], ADS);
  expect(stdout).toMatch(/Line 2: The network does not read.*Line 3: This snapshot has no names/s);
  expect(stdout).not.toContain("Nothing was found");
});

it.concurrent.each([
  ["entity", `${SKILL}2`],
  ["search", "beekeeping"],
])("gives apex %s labels in the language asked for", async (...args) => {
  expect((await apex(dataDir, [...args, "--language", "de"])).stdout).toContain('"label":"Imkerei"');
});
