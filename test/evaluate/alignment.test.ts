import { describe, expect, it } from "vitest";
import { type GoldMatch, scoreAlignment } from "../../src/evaluate/alignment.js";
import type { Alignment } from "../../src/snapshot/info.js";

/** A concept's predictions in order. A capital letter is a kept link, with confidence 0.9; the others have 0.1. */
function predicted(subjectId: string, letters: string, origin: Alignment["origin"] = "predicted"): Alignment[] {
  return [...letters].map((letter, i) => {
    const objectId = letter.toLowerCase();
    const kept = letter !== objectId;
    const ends = { subject: 0, object: 0, subjectId, objectId, subjectLabel: "", objectLabel: "" };
    return { ...ends, rank: i + 1, confidence: kept ? 0.9 : 0.1, match: "close", origin, kept };
  });
}

const GOLD: GoldMatch[] = [
  { subjectId: "first", match: "exact", objectIds: ["a", "b"] },
  { subjectId: "second", match: "exact", objectIds: ["b"] },
  { subjectId: "fourth", match: "close", objectIds: ["d"] },
  { subjectId: "fourth", match: "broad", objectIds: ["a"] },
  { subjectId: "missed", match: "close", objectIds: ["a"] },
  { subjectId: "broad", match: "broad", objectIds: ["a"] },
  { subjectId: "none", match: "none", objectIds: [] },
];
const ROWS = [
  ...predicted("first", "Ab"),
  ...predicted("second", "Ab"),
  ...predicted("fourth", "abcd"),
  ...predicted("broad", "A"),
  ...predicted("none", "a"),
];

describe("scoreAlignment", () => {
  it("gives the figures of a worked example", () => {
    expect(scoreAlignment(ROWS, GOLD)).toEqual({
      concepts: 6,
      alignable: 4,
      mrr: (1 + 1 / 2 + 1 / 4) / 4,
      precisionAt: [1 / 3, 3 / 6, 3 / 7, 4 / 8],
      recallAt: [1 / 4, 2 / 4, 2 / 4, 3 / 4],
      coverage: 4 / 5,
      kept: { count: 3, precision: 1 / 3, recall: 1 / 4, f1: expect.closeTo(2 / 7), exactRecall: 1 / 2 },
      calibrationError: expect.closeTo((3 * 0.9 - 1 + 2 * 0.1) / 5),
    });
  });

  it.each([
    ["a concept that the gold lacks", predicted("other", "A"), []],
    ["a concept with a stated match", predicted("told", "A", "stated"), ["told"]],
    ["a concept that a person answered", predicted("told", "a", "rejected"), ["told"]],
  ])("leaves out %s, whatever the order", (_, rows, ids) => {
    const gold = ids.map((subjectId): GoldMatch => ({ subjectId, match: "exact", objectIds: ["a"] }));
    const { calibrationError, ...scores } = scoreAlignment(ROWS, GOLD);
    expect(scoreAlignment([...ROWS, ...rows].reverse(), [...GOLD, ...gold])).toMatchObject(scores);
  });

  it("gives zeros where there is nothing to score", () => {
    expect(scoreAlignment([], GOLD)).toMatchObject({ mrr: 0, coverage: 0, kept: { precision: 0, f1: 0 } });
  });
});
