import fc from "fast-check";
import { afterAll, expect, it } from "vitest";
import { MAX_TEXT_LENGTH, MODES } from "../../src/annotate/requests.js";
import { OFFSET_UNITS } from "../../src/text/offsets.js";
import { expectExactOffsets, oddAds } from "../support/odd-texts.js";
import { scratch } from "../support/scratch.js";
import { serve } from "../support/serve.js";

const server = await serve({ dataDir: scratch().folder });
afterAll(() => server.stop());

it("gives exact offsets for generated Unicode and broken HTML", async () => {
  let mentions = 0;
  await fc.assert(
    fc.asyncProperty(oddAds, async (ad) => {
      mentions += await expectExactOffsets(server, ad);
    }),
    { seed: 5, numRuns: 150 },
  );
  expect(mentions).toBeGreaterThan(50);
});

it.each(MODES.map((mode, i) => ({ mode, offsets: OFFSET_UNITS[i] })))(
  "finds the word after a megabyte without a space, with %o",
  async (options) => {
    const text = `${"aé".repeat(MAX_TEXT_LENGTH / 2 - 20)}\nWe use Python`;
    expect(await expectExactOffsets(server, { text, ...options })).toBeGreaterThan(0);
  },
);
