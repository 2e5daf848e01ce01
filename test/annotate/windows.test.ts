import fc from "fast-check";
import { afterAll, expect, it } from "vitest";
import { windowsOf } from "../../src/annotate/windows.js";
import { Encoder, WINDOW_TOKENS } from "../../src/model/encoder.js";
import { builtInFiles } from "../../src/model/encoder-files.js";
import { splitSentences } from "../../src/text/sentences.js";

const encoder = await Encoder.open(builtInFiles());
afterAll(() => encoder.close());

it("puts every word in one window, and no window over the limit", () => {
  const part = fc.constantFrom("word ", "Kubernetes ", ", ", ". ", "\n", "-", "qzxj".repeat(24), "中");
  const property = fc.property(fc.array(part, { maxLength: 400, size: "max" }), (parts) => {
    const text = parts.join("");
    const windows = [...windowsOf(text, splitSentences(text), encoder.tokenizer)];
    expect(windows.flatMap(({ pieces }) => pieces.flatMap(({ words }) => words))).toEqual(
      encoder.tokenizer.words(text),
    );
    for (const { tokens, pieces } of windows) {
      expect(tokens.ids.length).toBeLessThanOrEqual(WINDOW_TOKENS);
      expect(pieces.at(-1).tokenStarts.at(-1)).toBe(tokens.ids.length);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});
