import { expect, it } from "vitest";
import { calibrationError } from "../../src/evaluate/calibration.js";
import { evaluate } from "../../src/evaluate/evaluate.js";
import { readGold } from "../../src/evaluate/gold.js";
import { scratch } from "../support/scratch.js";

const { write } = scratch();
const goldFile = (...ads) => write("gold.jsonl", ads.map((ad) => JSON.stringify(ad)).join("\n"));
const AD = {
  id: "a-tech-1",
  text: "🚀 SQL, Java and tact",
  mentions: [
    { start: 2, end: 5, text: "SQL", esco: "sql", wikidata: "Q1" },
    { start: 7, end: 11, text: "Java", esco: "java", wikidata: null, need: "preferred" },
    { start: 16, end: 20, text: "tact", esco: "tact" },
  ],
};
const found = (start, end, need, ...links) => ({
  ...{ start, end, need, text: AD.text.slice(start, end), score: 0.9 },
  links: links.map(([kg, id]) => ({ kg, id, score: 0.8 })),
});

it("scores each graph, either graph and the roll-up, and names each error", async () => {
  const [ad] = await readGold(goldFile(AD));
  const annotations = [
    found(3, 6, "stated", ["esco", "mysql"], ["wikidata", "Q1"]),
    found(8, 16, "preferred", ["esco", "java"]),
  ];
  const entities = annotations.flatMap(({ links }) => links);
  const scores = evaluate([{ ad, result: { annotations, entities } }], ["esco", "wikidata"], () => false);
  expect(scores).toMatchObject({
    mentions: { precision: 100, recall: 66.7, f1: 80 },
    exactSpans: { f1: 40 },
    graphs: { esco: { f1: 40 }, wikidata: { f1: 100 } },
    either: { f1: 80 },
    perAd: { esco: { f1: 40 } },
    preferred: { f1: 100 },
    negated: null,
    it: { ads: 1 },
    nonIt: { ads: 0, either: null },
  });
  expect(scores.errors).toMatchObject([
    { type: "wrong link", text: "SQL", expected: "sql", found: "mysql" },
    { type: "missed mention", text: "tact" },
  ]);
});

it("measures how far scores lie from the truth", () => {
  const outcomes = [true, true, true, false].map((right) => ({ score: 0.95, right }));
  expect(calibrationError(outcomes)).toBe(0.2);
});

it.each([
  [{ text: "SQL" }, /line 2: it is no labelled ad \(mentions/],
  [{ ...AD, mentions: [{ start: 3, end: 6, text: "SQL" }] }, /line 2: .*Count code points/],
])("names the line of a faulty ad", async (ad, message) => {
  await expect(readGold(goldFile(AD, ad))).rejects.toThrow(message);
});
