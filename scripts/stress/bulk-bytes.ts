import assert from "node:assert/strict";
import { AD, longAd } from "../../test/support/ads.js";
import { postJob, resultsOf, statusIn } from "../../test/support/bulk.js";
import { apex } from "../../test/support/cli.js";
import { type Check, withServer } from "./check.js";

const ADS = 100;

/** Ads of many lengths, so that their windows differ in size and take turns in the workers. */
const adOf = (id: number) =>
  id % 4 === 0
    ? { title: `Nurse ${id}`, text: `<p>${AD.slice(id).replaceAll("\n", "<br>")}`, format: "html" }
    : { text: longAd(40 * id).slice(id) };

export const sameBytes: Check = (dataDir) =>
  withServer({ dataDir, workers: 2 }, async (server) => {
    const ads = Array.from({ length: ADS }, (_, id) => adOf(id));
    const ask = async (ad: object) => (await server.post("/v1/annotate", ad)).text();
    const alone: string[] = [];
    for (const ad of ads) alone.push(await ask(ad));
    const lines = ads.map((ad, id) => JSON.stringify({ id, ...ad })).join("\n");
    const { id } = await statusIn(postJob(server, lines));
    assert.deepEqual(await Promise.all(ads.map(ask)), alone);
    const expected = alone.map((json, id) => `{"id":${id},${json.slice(1)}\n`).join("");
    assert.equal(await resultsOf(server, id), expected);
    assert.equal((await apex(dataDir, ["annotate", "--workers", "2"], lines)).stdout, expected);
    return `${ADS} ads got the same bytes alone, all at once, as a job and from apex annotate`;
  });
