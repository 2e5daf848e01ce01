import { readFileSync } from "node:fs";
import { ApexError } from "../../src/errors.js";
import type { GoldAd } from "../../src/evaluate/gold.js";
import { packageFile } from "../../src/package-files.js";
import { hashText } from "../../src/prune/hash.js";

/** A judgement: enough to calibrate on, while most ads still train. */
const ONE_AD_IN = 5;
/** A judgement: about ten ads' worth. Scorers fitted to fewer would be worse than the ones they replace. */
const LEAST_MENTIONS = 500;

/** The file that lists the ads held out from the shipped network. */
export function shippedHeldOut(): string {
  return packageFile("scripts/model/data/unseen-ads.txt");
}

export function idsIn(path: string): Set<string> {
  return new Set(readFileSync(path, "utf8").split(/\r?\n/));
}

/**
 * The ids of the ads that the network must not see, so that scorers fitted on them are calibrated.
 * The shipped model's training file keeps its list. In any other, the id alone decides, so a longer file only adds to them.
 */
export function heldOutIds(files: readonly (readonly GoldAd[])[]): Set<string> {
  const listed = idsIn(shippedHeldOut());
  const held = files.flatMap((ads) => {
    const known = ads.filter(({ id }) => listed.has(id));
    return known.length > 0 ? known : ads.filter(({ id }) => hashText(id) % ONE_AD_IN === 0);
  });
  const mentions = held.reduce((sum, ad) => sum + ad.mentions.length, 0);
  if (mentions < LEAST_MENTIONS) {
    const fault = `The ${held.length} ads held out to fit the scorers have ${mentions} mentions, and ${LEAST_MENTIONS} are needed.`;
    throw new ApexError("invalid-file", `${fault} Label about ${ONE_AD_IN * LEAST_MENTIONS} mentions in all.`);
  }
  return new Set(held.map(({ id }) => id));
}
