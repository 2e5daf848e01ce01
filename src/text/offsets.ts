import { firstIndex } from "./first-index.js";

export const OFFSET_UNITS = ["utf16", "codepoints", "bytes"] as const;
export type OffsetUnit = (typeof OFFSET_UNITS)[number];

export interface OffsetConverter {
  /** For an offset from 0 to the length of the text. */
  fromUtf16(offset: number): number;
  /** Undefined inside a character and outside the text. */
  toUtf16(offset: number): number | undefined;
}

const LAST_SINGLE_UNIT = 0xffff;

/** Converts between JavaScript's offsets into a text and those in another unit. Bytes are those of UTF-8. */
export function offsetConverter(text: string, unit: OffsetUnit): OffsetConverter {
  const same = unit === "utf16" || Buffer.byteLength(text) === text.length;
  const table = same ? undefined : offsetTable(text, unit === "bytes" ? utf8Length : () => 1);
  const fromUtf16 = (offset: number) => (table ? table[offset]! : offset);
  return {
    fromUtf16,
    toUtf16(offset) {
      const found = firstIndex(text.length, (index) => fromUtf16(index) >= offset);
      const insidePair = (text.codePointAt(found - 1) ?? 0) > LAST_SINGLE_UNIT;
      return fromUtf16(found) === offset && !insidePair ? found : undefined;
    },
  };
}

function offsetTable(text: string, lengthOf: (codePoint: number) => number): Uint32Array {
  const table = new Uint32Array(text.length + 1);
  let offset = 0;
  for (let index = 0; index < text.length; ) {
    const codePoint = text.codePointAt(index++)!;
    if (codePoint > LAST_SINGLE_UNIT) table[index++] = offset;
    offset += lengthOf(codePoint);
    table[index] = offset;
  }
  return table;
}

/** A lone surrogate takes three bytes, as does the U+FFFD that is written in its place. */
function utf8Length(codePoint: number): number {
  if (codePoint < 0x80) return 1;
  if (codePoint < 0x800) return 2;
  return codePoint <= LAST_SINGLE_UNIT ? 3 : 4;
}
