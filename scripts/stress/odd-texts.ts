import fc from "fast-check";
import { MAX_TEXT_LENGTH } from "../../src/annotate/requests.js";
import { expectExactOffsets, oddAds } from "../../test/support/odd-texts.js";
import { type Check, withServer } from "./check.js";

const RUNS = 2000;
const UNBROKEN = ["a", "漢", "😀", "\u0301", "<", "&", "<a<b=", "C++,"];

/** Unlike the test suite, this takes a new seed each time. A failure prints it. */
export const oddTexts: Check = (dataDir) =>
  withServer({ dataDir, workers: 2 }, async (server) => {
    await fc.assert(
      fc.asyncProperty(oddAds, async (ad) => void (await expectExactOffsets(server, ad))),
      { numRuns: RUNS },
    );
    await Promise.all(
      (["text", "html"] as const).map(async (format) => {
        for (const unit of UNBROKEN) {
          const text = unit.repeat(Math.floor(MAX_TEXT_LENGTH / Buffer.byteLength(unit)));
          await expectExactOffsets(server, { text, format, offsets: "bytes" });
        }
      }),
    );
    return `${RUNS} generated ads and ${2 * UNBROKEN.length} megabytes without a space: all answered, offsets exact`;
  });
