import fc from "fast-check";
import { expect, it } from "vitest";
import { splitSentences } from "../../src/text/sentences.js";

const split = (text: string) => splitSentences(text).map(({ start, end }) => text.slice(start, end));

it.each([
  "Use a database, e.g. PostgreSQL, i.e. SQL.",
  "A B.Sc. Degree or Ph.D. in Physics.",
  "Node.js, ASP.NET, System.Linq and .NET 3.5 are used.",
  "1. Prepare the accounts.",
  "• 2.1. Prepare the accounts.",
  "IV. Duties",
  "A B. Sc and ASP. NET for our H. R. system.",
  "Min. 3 years at Acme Ltd. London, ref. No. 12.",
  "Report to Dr. Ada K. Smith in the U.S. Army.",
  "Tools (Git; Jira) and more; all are free.",
  "Tiles, bricks etc. and plaster.",
  "We bill by the kW·h.",
  "•••• Welding",
  "Why join us? 🎁",
])("keeps %j whole", (text) => expect(split(text)).toEqual([text]));

it.each([
  ["You know Python and R.", "You will learn."],
  ["We use Objective C.", "Training is given."],
  ["We use Node.js.", "Training is given."],
  ["We use Java.", ".NET is a plus."],
  ["We build apps.", "iOS comes first."],
  ["You hold a Ph.D.", "You publish."],
  ["Tiles, bricks etc.", "Training is given."],
  ["Ready?", "Apply!", "5 posts are open."],
  ["We say “ship it.”", "Then we do."],
  ["We train you (really!)", "You learn."],
  ["Keep the books;", "Pay the bills"],
  ["Skills:", "• Welding", "▪ Brazing", "· Cutting", "§ Bending", "\uf0b7 Grinding"],
  ["Keep the books.", "2. Pay the bills."],
  ["会计。", "出纳。"],
])("cuts after %j", (...sentences) => expect(split(sentences.join(" "))).toEqual(sentences));

it("cuts where a scraper dropped the space", () => {
  expect(split("We use Java.You will too•Git")).toEqual(["We use Java.", "You will too", "•Git"]);
});

it.each(["\n", "\r", "\r\n", "\v", "\f", "\u0085", "\u2028", "\u2029"])("cuts at the line break %j", (lineBreak) => {
  expect(split(` one\u00a0${lineBreak} ${lineBreak}two `)).toEqual(["one", "two"]);
});

it("puts all but white space into trimmed, ordered sentences on one line each", () => {
  const pieces = fc.constantFrom(..."aZ1.;!() \n\u00a0•·🚀🔹", "e.g.", "You", ". ");
  const property = fc.property(fc.string({ unit: pieces, maxLength: 60, size: "max" }), (text) => {
    for (const sentence of split(text)) expect(sentence).toMatch(/^\S(?:.*\S)?$/);
    expect(split(text).join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it.each(["a", ".", " ", "\n", "•", "• ", "(", "a.", "e.g. "])("finishes on a megabyte of %j", (unit) => {
  expect(splitSentences(unit.repeat(2 ** 20 / unit.length)).length).toBeLessThanOrEqual(1);
});
