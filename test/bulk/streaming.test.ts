import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Ad } from "../../src/bulk/ad.js";
import { inOrder } from "../../src/bulk/in-order.js";
import { threadsFor } from "../../src/bulk/inputs.js";
import { writeResults } from "../../src/bulk/result-file.js";
import { scratch } from "../support/scratch.js";

async function* streamOf<Item>(items: readonly Item[], end?: Promise<never>) {
  yield* items;
  await end;
}

const NEVER = new Promise<never>(() => {});

describe("work in order", () => {
  it("keeps the order, and never runs further ahead than its width", async () => {
    const property = fc.asyncProperty(fc.array(fc.nat(5)), fc.integer({ min: 1, max: 6 }), async (delays, width) => {
      const results: number[] = [];
      const work = async (index: number) => {
        expect(index).toBeLessThanOrEqual(results.length + width);
        for (let turn = 0; turn < delays[index]!; turn++) await setImmediate();
        return index;
      };
      for await (const result of inOrder(streamOf([...delays.keys()]), width, work)) results.push(result);
      expect(results).toEqual([...delays.keys()]);
    });
    await fc.assert(property, { seed: 1 });
  });

  it("gives what came before a failure, even while the input is silent", async () => {
    const results = inOrder(streamOf([1, 0, 0], NEVER), 8, async (item) => item || Promise.reject(new Error("zero")));
    expect((await results.next()).value).toBe(1);
    await expect(results.next()).rejects.toThrow("zero");
  });
});

describe("the number of threads", () => {
  const adsOf = (count: number, length: number) =>
    Array.from({ length: count }, (_, id): Ad => ({ id, content: { text: "x".repeat(length) } }));

  it.each([
    [1, 500_000, 1],
    [20, 100, 1],
    [10, 5000, 2],
    [1000, 5000, 8],
  ])("for %i ads of %i characters is %i", async (count, length, expected) => {
    const { threads, ads } = await threadsFor(streamOf(adsOf(count, length)), 8);
    const ids = [];
    for await (const { id } of ads) ids.push(id);
    expect([threads, ids]).toEqual([expected, [...Array(count).keys()]]);
  });

  it("is the most for a stream that stays open", async () => {
    expect((await threadsFor(streamOf(adsOf(1, 10), NEVER), 8)).threads).toBe(8);
  });
});

describe("a file of results", () => {
  const { write } = scratch();
  const from = { done: 1, failed: 1, unsupported: 0, namesOnly: 0, bytes: 2 };
  const pieces = () => streamOf([{ text: "é\n", done: 1, failed: 0, unsupported: 1, namesOnly: 0 }]);

  it("loses what a crash left beyond the saved tally", async () => {
    const path = write("torn", "a\nb\nhalf a li");
    expect(await writeResults(path, from, pieces(), () => {})).toEqual({ ...from, done: 2, unsupported: 1, bytes: 5 });
    expect(readFileSync(path, "utf8")).toBe("a\né\n");
  });

  it("is not continued once it has been shortened", async () => {
    await expect(writeResults(write("short", "a"), from, pieces(), () => {})).rejects.toThrow(/has lost results/);
  });
});
