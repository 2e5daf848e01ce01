import fc from "fast-check";
import { expect, it } from "vitest";
import { nameKey, nameWords, withoutQualifier } from "../../src/text/name-key.js";

it.each([
  ["C, C++, C#, C ++ and F#", "c c++ c# c++ and f#"],
  [".NET, ASP.NET and a net", ".net asp net and a net"],
  ["Java+Spring #hiring CompTIA A+", "java spring hiring comptia a+"],
  ["Technologies, Skills, Business, AWS", "technology skill business aws"],
  ["Café cafe\u0301 ＳＱＬ", "cafe cafe sql"],
  ["Kuber\u00adnetes Java\u200bScript", "kubernete javascript"],
  ["🚀 --", ""],
])("keys %j as %j", (text, key) => expect(nameKey(text)).toBe(key));

it.each([
  ["Python (computer programming)", "Python"],
  ["(none)", "(none)"],
  ["a (b) c", "a (b) c"],
])("writes %j as %j", (name, bare) => expect(withoutQualifier(name)).toBe(bare));

it("places the words that make up a key", () => {
  const property = fc.property(fc.string({ unit: "grapheme" }), (text) => {
    const keys = nameWords(text).map(({ start, end }) => nameKey(text.slice(start, end)));
    expect(keys.join(" ")).toBe(nameKey(text));
  });
  fc.assert(property, { seed: 1 });
});
