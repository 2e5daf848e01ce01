// The server's start, memory, latency and rate beside the bulk rate: tsx scripts/bench/server.ts ADS.jsonl [SNAPSHOT]
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Service } from "../../src/service/service.js";
import { serve } from "../../test/support/serve.js";
import { starter } from "../../test/support/starter.js";

const WORKERS = 2;
const CLIENTS = 8;
const ADS = 200;
const REPEATS = 51;

const [adsPath, snapshot = (await starter()).path] = process.argv.slice(2);
const lines = readFileSync(adsPath!, "utf8").trim().split("\n").slice(0, ADS);
const texts = lines.map((line) => (JSON.parse(line) as { text: string }).text);
const words = texts.flatMap((text) => text.match(/\S+/g) ?? []);
const dataDir = mkdtempSync(join(tmpdir(), "apex-bench-"));

async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

async function wordsASecond(annotate: (text: string) => Promise<unknown>): Promise<number> {
  const waiting = texts.values();
  const client = async () => {
    for (const text of waiting) await annotate(text);
  };
  return Math.round((1000 * words.length) / (await timeMs(() => Promise.all(Array.from({ length: CLIENTS }, client)))));
}

const start = () => serve({ dataDir, workers: WORKERS, args: ["--snapshot", snapshot] });
await (await start()).stop();
const startMs = performance.now();
const server = await start();
const annotate = async (text: string) => (await server.post("/v1/annotate", { text })).text();
const megabytes = () => Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", `${server.child.pid}`])) / 1024);
await annotate("We use Python");
console.log(`first answer: ${Math.round(performance.now() - startMs)} ms after starting, in ${megabytes()} MB`);
console.log(`HTTP: ${await wordsASecond(annotate)} words a second, then in ${megabytes()} MB`);
for (const count of [0, 10, 500]) {
  const times: number[] = [];
  for (let i = 0; i < REPEATS; i++)
    times.push(await timeMs(() => annotate(words.slice(i * count, (i + 1) * count).join(" "))));
  console.log(`${count} words: median ${times.sort((a, b) => a - b)[REPEATS >> 1]!.toFixed(1)} ms`);
}
await server.stop();

const service = await Service.open({ snapshot, dataDir, workers: WORKERS });
const pinned = service.pin();
console.log(`bulk: ${await wordsASecond((text) => pinned.annotate({ text }))} words a second`);
await service.close();
rmSync(dataDir, { recursive: true });
