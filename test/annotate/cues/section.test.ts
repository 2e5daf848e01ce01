import { expect, it } from "vitest";
import { readCues } from "../../../src/annotate/cues/index.js";
import { SECTIONS, type Section } from "../../../src/annotate/cues/labels.js";
import { splitSentences } from "../../../src/text/sentences.js";

const read = (text: string) => readCues(text, splitSentences(text));
const chances = (likeliest: Section, chance: number, next: Section = "benefits") =>
  SECTIONS.map((section) => (section === likeliest ? chance : section === next ? 1 - chance : 0));

it.each([
  ["Perks", "benefits"],
  ["## What’s in it for you? 🎁", "benefits"],
  ["PAY & BENEFITS:", "benefits"],
  ["You bring", "requirements"],
  ["2. Skills and Experience", "requirements"],
  ["Nice-to-haves", "requirements"],
  ["**Key responsibilities**", "duties"],
  ["What you'll be doing", "duties"],
  ["About us", "about"],
  ["How to apply", "other"],
])("puts the lines after %j in %s", (heading, section) => {
  expect(read(`${heading}\nYoga\nSpanish`).sentences).toEqual([
    { heading: true, section, own: null },
    { heading: false, section, own: null },
    { heading: false, section, own: null },
  ]);
});

it.each([
  "Compensation and Benefits Manager",
  "Benefits administration",
  "Requirements Engineering",
  "Experience with Python",
  "Salary: £30,000",
  "You advise on Pay and Benefits: pensions above all",
])("takes %j for no heading", (line) => {
  expect(read(line).sentences).toEqual([{ heading: false, section: null, own: null }]);
});

it.each([
  ["Duties\nBenefits: gym, yoga\nPayroll", ["duties", "benefits", "duties"]],
  ["Duties\n• Payroll\n• Benefits\n• Hiring", ["duties", "duties", "duties", "duties"]],
  ["Perks\n• Gym\n• Yoga\nPython is our language.", ["benefits", "benefits", "benefits", null]],
  ["Perks\nGym\nYou must have a licence.\nPython", ["benefits", "benefits", null, null]],
  ["Pay\n£30,000\nIndustry:\nBanking", ["benefits", "benefits", "benefits", null]],
  ["Cook meals. Job Requirements A diploma. Good English.", [null, "requirements", "requirements"]],
])("follows the headings of %j", (text, sections) => {
  expect(read(text).sentences.map(({ section }) => section)).toEqual(sections);
});

it.each([
  ["We offer yoga and Spanish lessons.", "benefits"],
  ["Benefits include dental care.", "benefits"],
  ["We hire regardless of religion, politics or disability.", "other"],
  ["Acme is an equal opportunity employer.", "other"],
  ["Please send your CV in Word.", "other"],
  ["You know SQL.", "requirements"],
  ["We offer cloud services to banks.", null],
  ["If you have experience in SQL, send your CV.", null],
  ["Treat all patients regardless of religion.", null],
  ["Help students submit their applications.", null],
])("reads the wording of %j as %s", (sentence, own) => {
  expect(read(sentence).sentences[0]!.own).toBe(own);
  expect(read(sentence).sectionOf(0, chances("duties", 1))).toBe(own ?? "duties");
});

it.each([
  [chances("requirements", 0.88), "benefits"],
  [chances("requirements", 0.95), "requirements"],
  [[], "benefits"],
])("lets only a sure network overrule a heading: %j", (networkChances, section) => {
  expect(read("Perks\nPython courses").sectionOf(1, networkChances)).toBe(section);
});

it("tells apart the mentions of a sentence that runs through several headings", () => {
  const text = "Cook meals Job Requirements Fluent English How to Apply Write to us in Word or by post before Friday";
  const cues = read(text);
  const networkChances = chances("other", 0.99, "duties");
  const sectionAt = (word: string) =>
    cues.sectionOf(0, networkChances, { start: text.indexOf(word), end: text.indexOf(word) + word.length });
  expect(["Cook", "English", "Word"].map(sectionAt)).toEqual(["duties", "requirements", "other"]);
  expect(cues.sectionOf(0, networkChances)).toBe("requirements");
});
