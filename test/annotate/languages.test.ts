import { afterAll, expect, it, vi } from "vitest";
import { build } from "../../src/build/build.js";
import { findSnapshot } from "../../src/build/find-snapshot.js";
import { SILENT } from "../../src/build/progress.js";
import { Engine } from "../../src/service/engine.js";
import { detectLanguage } from "../../src/text/language.js";
import { buildIn, SKILL, SKILLS_CSV } from "../build/graphs.js";
import { scratch } from "../support/scratch.js";

const { path, write } = scratch();
const german = `conceptUri,preferredLabel\n${SKILL}1,Python (Programmierung)\n${SKILL}2,Imkerei\n${SKILL}3,Metall schweißen`;
const [config, options] = buildIn(path("data"), {
  esco: [write("skills_en.csv", SKILLS_CSV), write("skills_de.csv", german)],
  languages: ["en", "de"],
});
await build(config, options);
const engine = new Engine(await findSnapshot(undefined, options.folder, SILENT));
afterAll(() => engine.close());

const GERMAN = "Wir suchen eine Fachkraft mit Erfahrung in der Imkerei, die gern im Freien arbeitet.";
const FRENCH = "Nous recherchons une personne qui connaît Python et qui aime travailler en équipe.";

it.each([
  [GERMAN, "de"],
  [GERMAN.toUpperCase(), "de"],
  [FRENCH, "fr"],
  ["Je werkt in een klein team en je hebt ervaring met het bouwen van websites.", "nl"],
  ["Мы ищем разработчика с опытом работы в небольшой дружной команде.", "ru"],
  ["You will work in a small team and build websites for our customers.", "en"],
  ["Chef de Partie", "usual"],
  ["Senior Data Engineer Azure Databricks Terraform Kubernetes Amsterdam", "usual"],
  ["kotlin, jira, terraform, ansible, grafana, kafka, redis, nginx, django", "usual"],
])("takes %j to be %s", async (text, language) => expect(await detectLanguage(text, "usual")).toBe(language));

it("matches another language on its own names, and says so", async () => {
  expect(await engine.annotate({ text: GERMAN })).toMatchObject({
    language: "de",
    mode: "popularity",
    warnings: [{ code: "names-only" }],
    annotations: [{ text: "Imkerei", links: [{ id: `${SKILL}2`, label: "beekeeping" }] }],
  });
});

it("annotates nothing in a language that it has no names for", async () => {
  expect(await engine.annotate({ text: FRENCH })).toMatchObject({
    language: "fr",
    warnings: [{ code: "unsupported-language" }],
    annotations: [],
  });
  expect(await engine.link({ phrases: ["apiculture"], language: "fr" })).toMatchObject({
    warnings: [{ code: "unsupported-language" }],
    results: [[]],
  });
});

it("keeps nothing in memory for a language that it lacks", async () => {
  const names = vi.spyOn((await engine.workbench()).linker.lexicon, "names");
  await engine.annotate({ text: "ExcelYou", language: "zz" });
  expect(names).not.toHaveBeenCalled();
});

it("gives labels in the language asked for", async () => {
  const labelOf = async (request) => (await engine.annotate(request)).entities[0].label;
  expect(await labelOf({ text: "Imkerei", language: "de-AT" })).toBe("Imkerei");
  expect(await labelOf({ text: "You know beekeeping.", labelLanguage: "de" })).toBe("Imkerei");
  expect(engine.entity({ id: `${SKILL}3`, language: "de", limit: 1, offset: 0 }).label).toBe("Metall schweißen");
});

it("links inflected and compound phrases by their spelling, and ranks by names", async () => {
  expect((await engine.link({ phrases: ["Metallschweißer"], language: "de" })).results[0][0].id).toBe(`${SKILL}3`);
  expect((await engine.rank({ texts: [GERMAN], language: "de" })).results[0]).toMatchObject([{ id: `${SKILL}2` }]);
});
