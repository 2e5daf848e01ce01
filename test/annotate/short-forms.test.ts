import { afterAll, expect, it } from "vitest";
import { bareMention } from "../../src/annotate/reading.js";
import { spelledOut } from "../../src/annotate/short-forms.js";
import { Engine } from "../../src/service/engine.js";
import { splitGlued } from "../../src/text/glued-words.js";
import { starter } from "../support/starter.js";

const engine = new Engine(await starter());
afterAll(() => engine.close());

const KNOWN = new Set(["excel", "python", "java", "javascript", "sql", "oral communication", "java development"]);
const isKnown = (key) => KNOWN.has(key);

it.each([
  ["know ExcelYou will", ["know Excel", "You will"]],
  ["good skillsTeam player", ["good skills", "Team player"]],
  ["use SQLExperience with", ["use SQL", "Experience with"]],
  ["PythonJava", ["Python", "Java"]],
  ["JavaScript, LinkedIn, FileSite, jQuery, openSUSE, iOS", ["JavaScript, LinkedIn, FileSite, jQuery, openSUSE, iOS"]],
])("cuts %j into %j", (text, parts) => {
  const sentences = splitGlued(text, [{ start: 0, end: text.length }], isKnown);
  expect(sentences.map(({ start, end }) => text.slice(start, end))).toEqual(parts);
});

it.each([
  [
    "[preventive maintenance] ([PM]). Do [PM]",
    ["preventive maintenance", "preventive maintenance", "preventive maintenance"],
  ],
  ["[MOC] ([management of change])", ["management of change", "management of change"]],
  ["[structured query language] (SQL) or [SQL]", ["structured query language", "sql"]],
  ["[sales] ([UK])", ["sale", "uk"]],
  ["[oral] and [written communication]", ["oral communication", "written communication"]],
  ["[oral], [written communication]", ["oral", "written communication"]],
  ["[Java] and [web development]", ["java", "web development"]],
])("spells out %j", (marked, keys) => {
  const text = marked.replace(/[[\]]/g, "");
  const mentions = [...marked.matchAll(/\[(.*?)\]/g)].map(({ 1: words, index }, i) => ({
    ...bareMention(text, { start: index - 2 * i, end: index - 2 * i + words.length }, 0),
    tagging: { kinds: words === "Java" ? [0, 0, 0, 1, 0, 0] : [0, 1, 0, 0, 0, 0] },
  }));
  expect(spelledOut(text, mentions, isKnown).map(({ key }) => key)).toEqual(keys);
});

it("links an acronym as the ad defines it", async () => {
  const { annotations } = await engine.annotate({
    text: "You know risk management (RM).\nYou have five years of experience with RM.",
    kgs: ["esco"],
  });
  expect(annotations.at(-1)).toMatchObject({ text: "RM", links: [{ label: annotations[0].links[0].label }] });
});

it("never takes C for C++ or C#", async () => {
  const [c] = (await engine.annotate({ text: "Experience with C, C++ and C#.", explain: true })).annotations;
  expect([...c.links, ...c.rejected].map(({ label }) => label).filter((label) => /^C[+#]/.test(label))).toEqual([]);
});
