import assert from "node:assert/strict";
import fc from "fast-check";
import { type AnnotateRequest, MODES } from "../../src/annotate/requests.js";
import { annotateResult } from "../../src/annotate/results.js";
import { OFFSET_UNITS, type OffsetUnit } from "../../src/text/offsets.js";
import type { Served } from "./serve.js";

const WORDS = [" Python ", "C++", " SQL, ", "nurse", "\n- ", " project management", "Requirements:\r\n"];
const MARKUP = [
  "<p>",
  "</li>",
  "<b",
  ">",
  "<!--",
  "-->",
  "<script>",
  "<a href='",
  "&amp;",
  "&#x1F69A;",
  "&#0",
  "&nbsp",
];
const ODD = ["\0", "\ud83d", "\ude9a", "\u202e", "\u00ad", "\ufeff", "İ", "ﬁ", "e\u0301", "👩‍🔧"];

const oddText = fc
  .array(
    fc.oneof(
      { arbitrary: fc.constantFrom(...WORDS), weight: 3 },
      fc.constantFrom(...MARKUP),
      fc.constantFrom(...ODD),
      fc.string({ unit: "binary", maxLength: 4 }),
    ),
    { maxLength: 40, size: "max" },
  )
  .map((parts) => parts.join(""));

export const oddAds: fc.Arbitrary<AnnotateRequest> = fc.record({
  text: oddText,
  title: fc.option(oddText, { nil: undefined, freq: 2 }),
  format: fc.constantFrom("text", "html"),
  mode: fc.constantFrom(...MODES),
  offsets: fc.constantFrom(...OFFSET_UNITS),
});

const UNITS: Record<OffsetUnit, (text: string) => (string | number)[]> = {
  utf16: (text) => text.split(""),
  codepoints: (text) => [...text],
  bytes: (text) => [...Buffer.from(text)],
};

/** Asserts that the ad is answered, with annotations in order that slice back to their text. Returns their number. */
export async function expectExactOffsets(server: Served, ad: AnnotateRequest): Promise<number> {
  const response = await server.post("/v1/annotate", ad);
  assert.equal(response.status, 200);
  const { annotations, offsets } = annotateResult.parse(await response.json());
  const units = { title: UNITS[offsets](ad.title ?? ""), text: UNITS[offsets](ad.text) };
  const ends = { title: 0, text: 0 };
  for (const { start, end, text, field } of annotations) {
    const part = field ?? "text";
    assert.deepEqual(units[part].slice(start, end), UNITS[offsets](text));
    assert(ends[part] <= start && start < end, "annotations overlap or are empty");
    ends[part] = end;
  }
  return annotations.length;
}
