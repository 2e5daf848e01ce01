import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { dataFolder } from "../../src/build/data-folder.js";
import { Shelf } from "../../src/build/shelf.js";
import { packageFile } from "../../src/package-files.js";
import { seededRandom } from "../../src/prune/random.js";
import type { RebuildRecord } from "../../src/state/rebuild-history.js";
import type { Served } from "../../test/support/serve.js";
import { apexIn, graphCsv } from "../../test/support/small-graph.js";
import { type Check, withServer } from "./check.js";

const VICTIMS = ["the build's process", "apex build", "the server"] as const;
const KILLS_EACH = 4;
const ENTITIES = 300;
/** As shares of a snapshot's size, so that the write which fails is another each time. */
const ROOM_LEFT = [0, 0.05, 0.3, 0.9];

/** A graph whose versions differ in one label, so that an answer tells which one gave it. */
async function firstBuild(dataDir: string) {
  const source = join(dataDir, "tools.csv");
  const write = (version: number) => {
    const rows = Array.from({ length: ENTITIES }, (_, i) => `t${i},tool number ${i},tool,`);
    writeFileSync(source, graphCsv([...rows, `version,version ${version},tool,`]));
  };
  const command = ["build", "--kg", `tools=${source}`];
  write(0);
  assert((await apexIn(dataDir, ...command)).ok);
  return { write, command, folder: dataFolder(dataDir) };
}

async function servedVersion(server: Served): Promise<number> {
  assert.equal((await server.post("/v1/annotate", { text: "You know tool number 7." })).status, 200);
  const { label } = (await (await server.fetch("/v1/entities/version")).json()) as { label: string };
  return Number(label.split(" ")[1]);
}

async function latest(server: Served): Promise<RebuildRecord> {
  const reply = await server.fetch("/v1/rebuilds", { headers: server.admin });
  return ((await reply.json()) as { rebuilds: RebuildRecord[] }).rebuilds[0]!;
}

async function begin(server: Served): Promise<void> {
  assert.equal((await server.post("/v1/rebuilds", {}, { headers: server.admin })).status, 202);
}

/** Asks all the while, since every request must be answered. */
async function outcome(server: Served): Promise<RebuildRecord> {
  for (; ; await setTimeout(100)) {
    await servedVersion(server);
    const record = await latest(server);
    if (record.status !== "running") return record;
  }
}

async function recovers(server: Served, folders: readonly string[], version: number): Promise<void> {
  await begin(server);
  assert.equal((await outcome(server)).status, "published");
  assert.equal(await servedVersion(server), version);
  const left = folders
    .flatMap((folder) => readdirSync(folder))
    .filter((name) => /\.sqlite\..*partial$|@.*partial$/.test(name));
  assert.deepEqual(left, []);
}

/** A kill may come after the pointer has moved, so the version served is the old one or the new, and never older. */
export const buildKills: Check = async (dataDir) => {
  const { write, command, folder } = await firstBuild(dataDir);
  const random = seededRandom(1);
  let [version, least, cutShort] = [1, 1, 0];
  const buildMs = await withServer({ dataDir }, async (server) => {
    write(version);
    await begin(server);
    const { startedAt, endedAt } = await outcome(server);
    return Date.parse(endedAt!) - Date.parse(startedAt);
  });
  async function checkServed(server: Served): Promise<void> {
    const served = await servedVersion(server);
    assert(served >= least && served <= version, `version ${served} is served after version ${least}`);
    assert.notEqual((await latest(server)).status, "running");
    least = served;
  }
  for (let round = 0; round < KILLS_EACH; round++) {
    await withServer({ dataDir }, async (server) => {
      for (const victim of VICTIMS) {
        await checkServed(server);
        write(++version);
        const live = new Shelf(folder.snapshots).liveId();
        const momentMs = random() * buildMs;
        if (victim === "apex build") {
          const args = [packageFile("dist/cli/main.js"), "--data-dir", dataDir, ...command];
          await once(
            spawn(process.execPath, args, { stdio: "ignore", timeout: Math.ceil(momentMs), killSignal: "SIGKILL" }),
            "close",
          );
        } else {
          await begin(server);
          await setTimeout(momentMs);
          if (victim === "the server") await server.stop("SIGKILL");
          else await killBuild(server);
        }
        cutShort += Number(new Shelf(folder.snapshots).liveId() === live);
      }
    });
  }
  await withServer({ dataDir }, async (server) => {
    await checkServed(server);
    write(++version);
    await recovers(server, [folder.snapshots, folder.work], version);
  });
  const kills = KILLS_EACH * VICTIMS.length;
  return `${kills} kills of a build or its server, ${cutShort} before it went live: a whole snapshot always served`;
};

async function killBuild(server: Served): Promise<void> {
  const { pid } = await latest(server);
  try {
    if (pid !== undefined) process.kill(pid, "SIGKILL");
  } catch (error) {
    // It has just ended by itself.
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
  assert.match((await outcome(server)).status, /killed|published/);
}

/** A limit on the size of files, which the build inherits, stands in for a full disk. It needs util-linux's prlimit. */
export const fullDisk: Check = async (dataDir) => {
  const { write, folder } = await firstBuild(dataDir);
  const shelf = new Shelf(folder.snapshots);
  const { size } = statSync(shelf.pathOf(shelf.liveId()!));
  return withServer({ dataDir }, async (server) => {
    const limitFiles = (bytes: number | "unlimited") =>
      execFileSync("prlimit", ["--pid", `${server.child.pid}`, `--fsize=${bytes}:`]);
    const addAlias = () =>
      server.post("/v1/overlay", { type: "alias", text: "k8s", id: "t1" }, { headers: server.admin });
    write(1);
    for (const share of ROOM_LEFT) {
      limitFiles(Math.round(share * size));
      if (share === 0) assert.equal((await addAlias()).status, 503);
      await begin(server);
      const { status, message } = await outcome(server);
      assert.equal(status, "failed");
      assert.equal(await servedVersion(server), 0);
      assert.match(message!, /free space/);
    }
    assert.match(await (await server.fetch("/metrics")).text(), /^apex_rebuild_last_failed 1$/m);
    limitFiles("unlimited");
    assert.equal((await addAlias()).status, 200);
    await recovers(server, [folder.snapshots, folder.work], 1);
    return `${ROOM_LEFT.length} rebuilds failed for want of room, the old snapshot served, and the next one went live`;
  });
};
