import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { longAd } from "../../test/support/ads.js";
import { type Check, withServer } from "./check.js";

const FACTOR = 10;
const CLIENTS = 8;
const MEASURE_MS = 3000;
const FLOOD_MS = 8000;
const TICK_MS = 20;
/** Smaller than the default, so that a slow machine also fills it within the flood. */
const QUEUE = { tasks: 64 };
/** About 500 words. */
const TEXT = longAd(3500);

/** Sends ten times what the server has just shown it can answer. */
export const overload: Check = (dataDir) =>
  withServer({ dataDir, workers: 2, config: { serve: { queue: QUEUE } } }, async (server) => {
    const expected = await (await server.post("/v1/annotate", { text: TEXT })).text();
    async function isAnswered(): Promise<boolean> {
      const response = await server.post("/v1/annotate", { text: TEXT });
      const body = await response.text();
      if (response.ok) assert.equal(body, expected);
      else assert.deepEqual([response.status, JSON.parse(body).code], [503, "overloaded"]);
      return response.ok;
    }
    async function answersASecond(): Promise<number> {
      const startMs = performance.now();
      let answers = 0;
      const client = async () => {
        for (; performance.now() - startMs < MEASURE_MS; answers++) assert(await isAnswered(), "refused while calm");
      };
      await Promise.all(Array.from({ length: CLIENTS }, client));
      return (1000 * answers) / (performance.now() - startMs);
    }

    const before = await answersASecond();
    const sent: Promise<boolean>[] = [];
    for (const startMs = performance.now(); performance.now() - startMs < FLOOD_MS; await setTimeout(TICK_MS)) {
      const dueMs = Math.min(FLOOD_MS, performance.now() - startMs);
      while (sent.length < (FACTOR * before * dueMs) / 1000) sent.push(isAnswered());
    }
    assert((await server.fetch("/readyz")).ok, "not ready under load");
    const shed = (await Promise.all(sent)).filter((answered) => !answered).length;
    assert(shed > 0, "nothing was shed");
    const rates = `${before.toFixed(0)} answers a second before, ${(await answersASecond()).toFixed(0)} after`;
    return `of ${sent.length} requests at ${FACTOR} times capacity, ${shed} got 503 and the rest their answer; ${rates}`;
  });
