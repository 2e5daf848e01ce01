// How a server copes with a large overlay: npx tsx scripts/bench/overlay.ts [ENTRIES] [WORKERS], after npm run build.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Snapshot } from "../../src/snapshot/snapshot.js";
import { using } from "../../src/snapshot/using.js";
import { AD } from "../../test/support/ads.js";
import { serve } from "../../test/support/serve.js";
import { apexIn } from "../../test/support/small-graph.js";
import { starter } from "../../test/support/starter.js";

const [size = 100_000, workers = 2] = process.argv.slice(2).map(Number);
const ROUNDS = 5;

const ids = using(new Snapshot((await starter()).path), (snapshot) =>
  Array.from(snapshot.entities(snapshot.info.graphs[0]!), ({ id }) => id),
);
const dataDir = mkdtempSync(join(tmpdir(), "apex-bench-"));
const server = await serve({ dataDir, workers });
const annotate = async (text: string) => (await server.post("/v1/annotate", { text })).text();

async function report(name: string, rounds: number, work: (round: number) => Promise<unknown>): Promise<void> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const startMs = performance.now();
    await work(round);
    times.push(performance.now() - startMs);
  }
  console.log(`${name}: median ${times.sort((a, b) => a - b)[rounds >> 1]!.toFixed(0)} ms`);
}

try {
  await report("an ad, without an overlay", 41, () => annotate(AD));
  const rows = Array.from({ length: size }, (_, i) => `w${i} tool,${ids[i % ids.length]}\n`);
  const csv = join(dataDir, "aliases.csv");
  writeFileSync(csv, `alias,id\n${rows.join("")}`);
  await report(`import of ${size} aliases`, 1, async () =>
    assert((await apexIn(dataDir, "overlay", "import", csv)).ok),
  );
  while (JSON.parse(await annotate(AD)).overlay === 0);
  await report("an ad", 41, () => annotate(AD));
  await report("a search", 11, async () => (await server.fetch("/v1/entities?q=tool")).text());
  const add = (text: string) =>
    server.post("/v1/overlay", { type: "alias", text, id: ids[0] }, { headers: server.admin });
  await report("one more alias, until its reply", ROUNDS, (round) => add(`early${round}`));
  await report("one more alias, until every worker has answered with it", ROUNDS, async (round) => {
    await add(`late${round}`);
    const answers = await Promise.all(Array.from({ length: 2 * workers }, () => annotate(`late${round}`)));
    assert(answers.every((answer) => answer.includes(ids[0]!)));
  });
} finally {
  await server.stop();
  rmSync(dataDir, { recursive: true });
}
