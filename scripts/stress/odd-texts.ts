import fc from "fast-check";
import { MAX_TEXT_LENGTH } from "../../src/annotate/requests.js";
import { expectExactOffsets, oddAds } from "../../test/support/odd-texts.js";
import { type Check, withServer } from "./check.js";

const RUNS = 1000;
/** What is repeated, and how it is read. Most skip the network, which would take a minute for each. */
const UNBROKEN = [
  ["a", { mode: "exact" }],
  ["😀", { mode: "semantic" }],
  ["<a<b=", { mode: "semantic", format: "html" }],
  ["漢", {}],
  ["\u0301", {}],
  ["SQL,", {}],
  ["<", { format: "html" }],
  ["&", { format: "html" }],
] as const;

/** Unlike the test suite, this takes a new seed each time. A failure prints it. */
export const oddTexts: Check = (dataDir) =>
  withServer({ dataDir, workers: 2 }, async (server) => {
    await fc.assert(
      fc.asyncProperty(oddAds, async (ad) => void (await expectExactOffsets(server, ad))),
      { numRuns: RUNS },
    );
    for (const [unit, options] of UNBROKEN) {
      const text = unit.repeat(Math.floor(MAX_TEXT_LENGTH / Buffer.byteLength(unit)));
      await expectExactOffsets(server, { text, mode: "popularity", offsets: "bytes", ...options });
    }
    return `${RUNS} generated ads and ${UNBROKEN.length} megabytes without a space: all answered, offsets exact`;
  });
