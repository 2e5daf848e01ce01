import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { EntityResult } from "../../src/annotate/results.js";
import { dataFolder } from "../../src/build/data-folder.js";
import { packageFile } from "../../src/package-files.js";
import { seededRandom } from "../../src/prune/random.js";
import { using } from "../../src/snapshot/using.js";
import { openState } from "../../src/state/database.js";
import { readOverlay } from "../../src/state/overlay-revisions.js";
import type { Served } from "../../test/support/serve.js";
import { type Check, withServer } from "./check.js";

const ROUNDS = 8;
/** Large enough that most of the time is spent inside a write. */
const SIZES = { request: 100, import: 3000 };
const MOST_REQUESTS_A_ROUND = 100;

/** The server and `apex overlay import` write at once, and both are killed. Each batch is an entity's worth of aliases. */
export const overlayKills: Check = async (dataDir) => {
  const random = seededRandom(2);
  const batches = new Map<string, { size: number; isAcknowledged: boolean }>();
  async function batch(size: number, write: (entries: string[][]) => Promise<boolean>): Promise<boolean> {
    const [name, record] = [`b${batches.size}`, { size, isAcknowledged: false }];
    batches.set(name, record);
    const aliases = Array.from({ length: size }, (_, i) => ["alias", `${name} ${i}`, name]);
    record.isAcknowledged = await write([["entity", name, name], ...aliases]);
    return record.isAcknowledged;
  }
  const csvOf = (rows: string[][]) => `type,text,id\n${rows.join("\n")}\n`;

  const importing = (killAfterMs?: number) =>
    batch(SIZES.import, async (rows) => {
      const path = join(dataDir, "batch.csv");
      writeFileSync(path, csvOf(rows));
      const args = [packageFile("dist/cli/main.js"), "--data-dir", dataDir, "overlay", "import", path];
      const child = spawn(process.execPath, args, { stdio: "ignore", timeout: killAfterMs, killSignal: "SIGKILL" });
      const [code] = await once(child, "close");
      assert(code === 0 || code === null, "an import failed");
      return code === 0;
    });
  async function requesting(server: Served): Promise<void> {
    const headers = { ...server.admin, "Content-Type": "text/csv" };
    const post = async (rows: string[][]) => {
      const reply = await server.fetch("/v1/overlay", { method: "POST", headers, body: csvOf(rows) }).catch(() => {});
      assert(!reply || reply.ok, `a write got ${reply?.status}`);
      return reply !== undefined;
    };
    for (let sent = 0; sent < MOST_REQUESTS_A_ROUND && (await batch(SIZES.request, post)); ) sent++;
  }

  let importMs = 0;
  for (let round = 0; round <= ROUNDS; round++) {
    await withServer({ dataDir }, async (server) => {
      const [name, last] = [...batches].findLast(([, { isAcknowledged }]) => isAcknowledged) ?? [];
      if (last) {
        const { mentions } = (await (await server.fetch(`/v1/entities/${name}`)).json()) as EntityResult;
        assert.equal(mentions.length, 1 + last.size, "a write is not in effect after the restart");
      }
      const startMs = performance.now();
      if (round === 0) importMs = await importing().then(() => performance.now() - startMs);
      // An import spends its first half on starting.
      const moment = () => Math.ceil(importMs * (0.5 + random()));
      if (round < ROUNDS)
        await Promise.all([
          requesting(server),
          importing(moment()),
          setTimeout(moment()).then(() => server.stop("SIGKILL")),
        ]);
    });
  }

  const folder = dataFolder(dataDir);
  assert.equal(
    using(openState(folder), (state) => state.pragma("integrity_check", { simple: true })),
    "ok",
  );
  const stored = new Map<string, number>();
  for (const { id } of readOverlay(folder).aliases) stored.set(id, (stored.get(id) ?? 0) + 1);
  for (const [name, { size, isAcknowledged }] of batches)
    if (isAcknowledged || stored.has(name)) assert.equal(stored.get(name), size, `${name} is lost or partial`);
  const cut = [...batches.values()].filter(({ isAcknowledged }) => !isAcknowledged).length;
  return `${batches.size - cut} acknowledged writes survived ${ROUNDS} kills, and the ${cut} cut short are whole or absent`;
};
