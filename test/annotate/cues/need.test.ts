import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { readCues } from "../../../src/annotate/cues/index.js";
import { NEEDS } from "../../../src/annotate/cues/labels.js";
import { splitSentences } from "../../../src/text/sentences.js";

const MARKS = { stated: "[]", preferred: "{}", negated: "<>" };

function needAt(text: string, start: number, length: number, chances: number[] = []) {
  const sentences = splitSentences(text);
  const index = sentences.findIndex(({ end }) => end > start);
  return readCues(text, sentences).needOf({ start, end: start + length }, index, chances);
}

/** Marks a text's mentions afresh: [stated], {preferred}, <negated>. */
function remarked(marked: string, chances?: number[]): string {
  const text = marked.replace(/[[\]{}<>]/g, "");
  let seen = 0;
  return marked.replace(/[[{<](.*?)[\]}>]/g, (_, mention: string, at: number) => {
    const [open, close] = MARKS[needAt(text, at - 2 * seen++, mention.length, chances)];
    return `${open}${mention}${close}`;
  });
}

it.each([
  "Experience with {Docker}, {Kubernetes} and {Helm} is a plus.",
  "You know [Python] and {Docker} is a plus.",
  "[Java] is required and {Kotlin} is a plus.",
  "Must have [Java], {Scala} preferred.",
  "Fluent [English], {German} is a plus.",
  "[Python] is essential; {Go} would be nice.",
  "Experience with [SQL] (ideally {PostgreSQL}) and [Git].",
  "A [degree], preferably in {law}, is required.",
  "A [degree], preferably in {law}, and good [Excel] skills.",
  "[Python], {Java} (preferred), [SQL]",
  "Knowledge of {Figma} is not required but would be helpful.",
  "{Figma} experience is a plus but not a must.",
  "Not required, but experience with {Figma} helps.",
  "{Figma} a plus",
  "{Figma} - nice to have",
  "{Figma}: desirable",
  "{Figma} is optional.",
  "{SAP} knowledge would be an asset.",
  "Preference will be given to candidates with {SAP}.",
  "{Terraform} is good to have.",
  "Familiarity with [Git]. {Jenkins} is a bonus.",
  "3+ years of [Java] with {Spring} a plus.",
  "Strong [SQL] skills and experience with {dbt} is a plus.",
  "Experience with {AWS} is a plus, as is {GCP}.",
  "{AWS} is a plus and [Linux] is a must.",
  "{AWS} is a plus, and you know [Linux].",
  "EXPERIENCE WITH {SAP} IS A PLUS",
  "Experience With {SAP} Is A Plus",
  "Experience with {Amazon Web Services} is a plus.",
  "Knowledge of {Microsoft Office} and {Google Sheets} Formulas preferred.",
  "Experience with {Windows} Server administration is a plus.",
  "Experience with {Kubernetes} and tools like {Helm} is a plus.",
  "Experience with {project management} tools Jira and Trello is a plus.",
  "Solid grasp of [SQL] Experience with {Go} is a plus Fluent in [English]",
])("keeps a preference to its clause: %j", (marked) => expect(remarked(marked)).toBe(marked));

it.each([
  "[Python] (required), {Java} (nice to have), <C> (not required)",
  "No <Java> or <C#> experience is required, but you need [SQL].",
  "No <Java> experience needed and {Python} is a plus.",
  "<Java> is not required, [Python] is.",
  "We use [Python], not <Java>.",
  "You don't need to be a <developer> to use [Excel] well.",
  "You don't need <Java> and will work in [Python].",
  "The work does not include <driving>.",
  "Do I need <Spanish>? No.",
  "Experience with <AWS> isn't required but [Linux] is.",
  "Prior <teaching> experience is not a requirement.",
  "It's fine if you don't know <Go>.",
  "You're not expected to know <Go>.",
  "You do not need prior experience in <sales>, <marketing> or <PR>.",
  "No <degree>? No problem!",
  "No <SQL> experience needed.",
  "No <Java> experience needed. You use not only [SQL] but also [Git].",
])("finds what is not needed: %j", (marked) => expect(remarked(marked)).toBe(marked));

it.each([
  "You will run [payroll] and calculate the annual bonus.",
  "Manage [fixed assets] and an asset register.",
  "Use [Excel] to gain a competitive advantage.",
  "[Java] plus [SQL].",
  "Code in your preferred language, such as [Python].",
  "Our preferred stack is [React].",
  "The ideal candidate knows [SQL].",
  "You are helpful and good at [customer service].",
  "[Customer service] staff who are friendly and helpful.",
  "Deliver [training] that is useful to staff.",
  "Carry out [cleaning] as required.",
  "[Forklift driver] - no experience needed",
  "[Barista] wanted, no experience necessary",
  "No experience needed as a [cleaner], we train you.",
  "Don't hesitate to apply if you know [Python].",
  "We don't just need [Java].",
  "You will never have to worry about [testing] alone.",
  "Make sure [invoices] do not include errors in [VAT].",
  "Identify parts that are not required for [assembly].",
  "Remove unnecessary steps from [CI] pipelines.",
  "[Refactor code] to remove what is unnecessary.",
  "No task is too small, and [teamwork] is essential.",
  "No agencies. [SQL] required.",
  "No sponsorship is available and [Python] is required.",
  "No one knows [SQL] better than you.",
  "There is no better place to learn [Python].",
  "There is no doubt you know [SQL].",
  "No criminal record and a [driving licence] are required.",
  "Do you know [SQL]? No matter where you live, apply.",
  "You must not be afraid of [public speaking].",
  "A [degree] is required, not optional.",
  "If you have no [SQL] experience you will struggle.",
  "We are not only looking for [Java] developers.",
])("sees through a look-alike: %j", (marked) => expect(remarked(marked)).toBe(marked));

it.each([
  "Required: [Python]. Preferred: {Rust}.",
  "Required: [Python], [SQL]; nice to have: {Rust}, {Go}",
  "Nice to have: {Docker}; {Kubernetes}\nYou write [SQL].",
  "Nice to have: {Docker}. You must know [SQL].",
  "Nice to have: {Docker}. You know [SQL].",
  "Nice to have\n- {Docker}\n- {Helm}\nYou write [SQL] daily.",
  "Nice to have\n\n{Docker}\n\n{Helm}\n\nRequirements\n\n[SQL]",
  "Nice-to-haves:\n{Docker}\n{Helm}\n\nThe team writes [SQL].",
  "**Preferred qualifications**\n* {MBA}\n**Responsibilities**\n* [Budgeting]",
  "Preferred qualifications\nEducation:\n{MBA}\nExperience:\n{Retail}",
  "Bonus points if you have:\n• {Rust}\n• {Go}",
  "It would be great if you also had\n{Rust}\n{Go}",
  "Bonus:\n{Rust}",
  "Bonus skills\n{Rust}",
  "Pluses\n{Rust}",
  "Requirements\n[Python]\nNice to have\n{Docker}\n{Kubernetes}",
  "You know [SQL] Nice to Have Experience in {Go} Knowledge of {Rust} Responsibilities Write [Java]",
])("follows a heading: %j", (marked) => expect(remarked(marked)).toBe(marked));

it.each([
  ["{Kafka} would really make our day.", [0, 1, 0]],
  ["[Kafka] would really make our day.", [0.2, 0.8, 0]],
  ["You bring\n[Excel]\nPerks", [0, 1, 0]],
  ["You know [SQL]. Docker is a plus.", [0, 1, 0]],
  ["We do not use <Jira>.", [0, 0, 1]],
  ["We use [Git], but we do not use Jira.", [0, 0, 1]],
  ["You use not only [SQL] but also Git.", [0, 0, 1]],
  ["{Docker} is a plus.", [1, 0, 0]],
])("heeds a sure network only on wording that the rules do not know: %j at %j", (marked, chances) => {
  expect(remarked(marked, chances)).toBe(marked);
});

it("is right on 90% of the frozen, model-labelled cases", () => {
  const lines = readFileSync(new URL("../../fixtures/need-cases.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n");
  const right = lines
    .map((line) => JSON.parse(line))
    .filter(({ text, mention, need }) => needAt(text, text.indexOf(mention), mention.length) === need);
  expect(right.length / lines.length).toBeGreaterThanOrEqual(0.9);
});

it("gives every word of any jumble of cues a need, whatever the order of asking", () => {
  const words = ["no", "not", "required", "is a plus", "ideally", "but", "and", "SQL", "Perks", "Nice to have"];
  const pieces = fc.constantFrom(...words.map((word) => `${word} `), ..."(),.:;?\n•");
  const property = fc.property(fc.string({ unit: pieces, maxLength: 40, size: "max" }), (text) => {
    const sentences = splitSentences(text);
    const cues = readCues(text, sentences);
    for (const { 0: word, index: start } of [...text.matchAll(/\w+/g)].reverse()) {
      const need = cues.needOf(
        { start, end: start + word.length },
        sentences.findIndex(({ end }) => end > start),
        [],
      );
      expect(NEEDS).toContain(need);
      expect(need).toBe(needAt(text, start, word.length));
    }
  });
  fc.assert(property, { seed: 1 });
});

it("finds a cue at the end of a megabyte on one line", () => {
  const text = `${"(a) b, no c: ".repeat(80_000)}; Docker is a plus`;
  expect(needAt(text, text.indexOf("Docker"), 6)).toBe("preferred");
});
