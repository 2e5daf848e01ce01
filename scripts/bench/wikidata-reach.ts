/**
 * The share of the items that held-out ads link to which a download reaches within its default budget, when a dump
 * behind a loopback server stands in for Wikidata. The seeds are the training ads' items, and the names are ESCO's.
 *
 *   npx tsx scripts/bench/wikidata-reach.ts DUMP TRAIN.jsonl DEV.jsonl ESCO...
 */
import { readFileSync } from "node:fs";
import { readEsco } from "../../src/sources/esco.js";
import { fetchWikidata } from "../../src/sources/wikidata/fetch.js";
import type { FetchProgress } from "../../src/sources/wikidata/fetch-options.js";
import { dumpEntities, startWikidataServer } from "../../test/support/wikidata-server.js";

const context = { languages: ["en"] };

function linkedItems(file: string): string[] {
  const lines = readFileSync(file, "utf8").trim().split("\n");
  const mentions = lines.flatMap((line) => (JSON.parse(line) as { mentions: { wikidata: string | null }[] }).mentions);
  return [...new Set(mentions.flatMap(({ wikidata }) => wikidata ?? []))];
}

/** Preferred labels, then their last one or two words, then aliases. */
async function escoNames(paths: readonly string[]): Promise<string[]> {
  const labels: string[] = [];
  const aliases: string[] = [];
  for await (const { label, mentions } of readEsco(paths, context)) {
    labels.push(label.split(" (")[0]!);
    aliases.push(...mentions.map(({ text }) => text));
  }
  const heads = [1, 2].flatMap((count) => labels.map((label) => label.split(" ").slice(-count).join(" ")));
  return [...labels, ...heads, ...aliases];
}

const [dump, train, dev, ...esco] = process.argv.slice(2);
const names = await escoNames(esco);
const server = await startWikidataServer(dumpEntities(dump!));
const steps = new Map<string, FetchProgress>();
const onProgress = (progress: FetchProgress) => steps.set(progress.step, progress);
const ids: string[] = [];
for await (const { id } of fetchWikidata(
  { ...server.settings, seedIds: linkedItems(train!), names, onProgress },
  context,
)) {
  ids.push(id);
}
await server.close();

const wanted = linkedItems(dev!);
console.log(`${new Set(names).size} names; ${wanted.length} items to reach`);
console.table(
  [...steps.values()].map(({ step, requests, items }) => {
    const fetched = new Set(ids.slice(0, items));
    const share = wanted.filter((id) => fetched.has(id)).length / wanted.length;
    return { step, requests, items, reached: `${(100 * share).toFixed(1)}%` };
  }),
);
