import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readJsonLines } from "../../src/sources/json-lines.js";
import { all, chunked } from "./reading.js";

describe("JSON Lines", () => {
  it("returns any values with their lines, in any encoding, line end and chunks", async () => {
    const values = fc.array(fc.string({ unit: "grapheme" }));
    const encoding = fc.constantFrom("utf8" as const, "utf16le" as const);
    const end = fc.constantFrom("\n", "\r\n", "\r");
    const property = fc.asyncProperty(
      values,
      encoding,
      end,
      fc.integer({ min: 1, max: 99 }),
      async (texts, encoding, end, size) => {
        const content = `\ufeff${texts.map((text) => JSON.stringify({ text })).join(`${end} ${end}`)}`;
        expect(await all(readJsonLines(chunked(Buffer.from(content, encoding), size)))).toEqual(
          texts.map((text, index) => ({ line: 2 * index + 1, value: { text } })),
        );
      },
    );
    await fc.assert(property, { seed: 1 });
  });

  it.each([3, 1000])("goes on after faults and quotes none, in chunks of %i", async (size) => {
    const content = `1\n{private\n"${"x".repeat(99)}"\n\ufeffnull\n{"cut`;
    const lines = await all(readJsonLines(chunked(content, size), 20));
    expect(lines).toEqual([
      { line: 1, value: 1 },
      { line: 2, fault: expect.stringContaining("not valid JSON") },
      { line: 3, fault: expect.stringContaining("over 20 characters") },
      { line: 4, value: null },
      { line: 5, fault: expect.stringContaining("cut off") },
    ]);
    expect(JSON.stringify(lines)).not.toContain("private");
  });

  it("yields a line before the next one arrives", async () => {
    async function* slow() {
      yield Buffer.from('"é"\n');
      await new Promise(() => {});
    }
    expect((await readJsonLines(slow()).next()).value).toEqual({ line: 1, value: "é" });
  });
});
