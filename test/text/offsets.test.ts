import fc from "fast-check";
import { expect, it } from "vitest";
import { OFFSET_UNITS, offsetConverter } from "../../src/text/offsets.js";

const LENGTH = {
  utf16: (text: string) => text.length,
  codepoints: (text: string) => [...text].length,
  bytes: (text: string) => Buffer.byteLength(text),
};

it.each([
  ["utf16", 5],
  ["codepoints", 4],
  ["bytes", 10],
] as const)("finds the word after an emoji in %s", (unit, offset) => {
  const converter = offsetConverter("🚀é€ SQL", unit);
  expect(converter.fromUtf16(5)).toBe(offset);
  expect(converter.toUtf16(offset)).toBe(5);
});

it.each(OFFSET_UNITS)("knows every character boundary in %s, and no other offset", (unit) => {
  const texts = fc.string({ unit: fc.constantFrom("a", " ", "é", "€", "🚀", "\ud83d", "\ude80") });
  const property = fc.property(texts, (text) => {
    const converter = offsetConverter(text, unit);
    const prefixes = Array.from({ length: [...text].length + 1 }, (_, count) => [...text].slice(0, count).join(""));
    const boundaries = new Map(prefixes.map((prefix) => [LENGTH[unit](prefix), prefix.length]));
    for (const [offset, utf16] of boundaries) expect(converter.fromUtf16(utf16)).toBe(offset);
    for (let offset = -1; offset <= LENGTH[unit](text) + 1; offset += 0.5) {
      expect(converter.toUtf16(offset)).toBe(boundaries.get(offset));
    }
  });
  fc.assert(property, { seed: 1 });
});
