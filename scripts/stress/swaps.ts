import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { AD, longAd } from "../../test/support/ads.js";
import { shelveStarter } from "../../test/support/serve.js";
import { type Check, withServer } from "./check.js";

const SWAPS = 20;
const CLIENTS = 8;
const BETWEEN_SWAPS_MS = 200;
/** More than a worker keeps open, so that each swap loads an engine and closes one. */
const IDS = ["0a", "0b", "0c", "0d", "0e"];
/** The second is long enough to be under way during most swaps. */
const TEXTS = [AD, longAd(8000)];

/** Every label names its snapshot, so an answer that mixed two would equal neither's. */
export const swaps: Check = async (dataDir) => {
  for (const id of IDS) await shelveStarter(dataDir, id, `UPDATE entities SET label = label || ' (${id})'`);
  return withServer({ dataDir, workers: 2 }, async (server) => {
    const annotate = async (request: object) => {
      const response = await server.post("/v1/annotate", request);
      assert.equal(response.status, 200);
      return response.text();
    };
    const swapTo = async (id: string) =>
      assert.equal((await server.post("/v1/snapshots/rollback", { id }, { headers: server.admin })).status, 200);
    const expected = new Set<string>();
    for (const snapshot of IDS) for (const text of TEXTS) expected.add(await annotate({ text, snapshot }));
    await swapTo(IDS[0]!);

    let [isSwapping, answers] = [true, 0];
    async function client(text: string) {
      for (; isSwapping; answers++) assert(expected.has(await annotate({ text })), "an answer is no snapshot's");
    }
    async function swapper() {
      for (let swap = 1; swap <= SWAPS; swap++) {
        await setTimeout(BETWEEN_SWAPS_MS);
        const id = IDS[swap % IDS.length]!;
        await swapTo(id);
        assert.equal(JSON.parse(await annotate({ text: AD })).snapshot, id);
      }
      isSwapping = false;
    }
    await Promise.all([swapper(), ...Array.from({ length: CLIENTS }, (_, i) => client(TEXTS[i % TEXTS.length]!))]);
    return `${SWAPS} swaps during ${answers} requests: none failed, and each had the bytes of one snapshot`;
  });
};
