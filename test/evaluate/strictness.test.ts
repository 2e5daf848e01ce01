import { describe, expect, it } from "vitest";
import { connected, countLevel, ignoringId, strong, weak } from "../../src/evaluate/strictness.js";
import { Tally } from "../../src/evaluate/tally.js";

const TEXT = "A Master of Science in Engineering is required";
const at = (words) => ({ start: TEXT.indexOf(words), end: TEXT.indexOf(words) + words.length });
const gold = [
  ["P", "Master of Science", 1],
  ["Q", "Engineering", 0.5],
  ["R", "Engineering", 1],
  ["S", "Master of Science in Engineering", 1],
].map(([id, words, confidence]) => ({ ...at(words), links: { kg: id }, confidence }));

function count(id, words, score, level, weighted = true) {
  const tally = new Tally();
  countLevel(tally, [{ ...at(words), links: [{ kg: "kg", id, score }] }], gold, level, weighted);
  return [tally.hits, tally.alarms, tally.misses];
}

describe("the thesis's worked example", () => {
  it.each([
    ["Q", "Engineering", 1, [0.5, 0, 1], [0.5, 0, 1]],
    ["P", "Master", 0.8, [0, 0.8, 1], [0.8, 0, 1]],
    ["S", "Master of Science in Engineering", 1, [1, 0, 0], [1, 0, 0]],
  ])("counts %s on %j", (id, words, score, asStrong, asWeak) => {
    expect(count(id, words, score, strong)).toEqual(asStrong);
    expect(count(id, words, score, weak)).toEqual(asWeak);
  });
});

it("counts whole ones when it does not weigh", () => {
  expect(count("Q", "Engineering", 0.4, weak, false)).toEqual([1, 0, 1]);
});

it("accepts a wrong id only at the lenient levels", () => {
  const relatedToR = connected((a, b) => a === "X" && b === "R");
  expect(count("X", "Engineering", 1, weak)).toEqual([0, 1, 1]);
  expect(count("X", "Engineering", 1, ignoringId)).toEqual([1, 0, 1]);
  expect(count("X", "Engineering", 1, relatedToR)).toEqual([1, 0, 1]);
  expect(count("Y", "Engineering", 1, relatedToR)).toEqual([0, 1, 1]);
});
