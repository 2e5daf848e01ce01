/**
 * The tables of docs/pruning.md: the grid search on the training ads, then each step's own contribution.
 *
 *   npm run build && npx tsx scripts/bench/prune.ts DATA [--cache FOLDER]
 *
 * DATA is the folder of the public data sets. The search never sees dev.jsonl or job-relevant.tsv.
 */
import { Readable } from "node:stream";
import type { z } from "zod";
import { alignGraphs } from "../../src/align/align-graphs.js";
import { alignSettings } from "../../src/align/settings.js";
import type { Embed } from "../../src/model/embedder.js";
import { type PruneResult, pruneGraph } from "../../src/prune/prune-graph.js";
import { resolveIds } from "../../src/prune/seeds.js";
import { pruneSettings } from "../../src/prune/settings.js";
import { entityText } from "../../src/snapshot/entity-text.js";
import { readBytes } from "../../src/sources/bytes.js";
import { readJsonLines } from "../../src/sources/json-lines.js";
import { readTable } from "../../src/sources/table.js";
import { openData } from "./alignment-data.js";

type Settings = z.input<typeof pruneSettings>;
interface Ad {
  readonly text: string;
  readonly mentions: readonly { readonly wikidata: string | null }[];
}

/** Every third ad is held out: about APEx's 70 to 30. */
const FOLDS = 3;
const OFF = { enabled: false };
const GRID: Settings[] = [1, 2].flatMap((alignmentRanks) =>
  [0.1, 0.3].flatMap((leastSeedShare) =>
    [0.05, 0.25].map((share) => ({ seeds: { alignmentRanks }, enrich: { leastSeedShare }, pageRank: { share } })),
  ),
);
const NEIGHBOURS: Settings[] = [
  { pageRank: { alpha: 0.15 } },
  { resemble: { vectorWeight: 0 } },
  { resemble: { vectorWeight: 2 } },
  { resemble: { shortlist: 1.5 } },
  { resemble: { shortlist: 3 } },
];
const VARIANTS: Record<string, Settings> = {
  "No alignment seeds": { seeds: { alignmentRanks: 0 } },
  "No type enrichment": { enrich: OFF },
  "No PageRank": { pageRank: OFF },
  "No vectors": { resemble: { vectorWeight: 0 } },
  "No resemblance": { resemble: OFF },
  "No known items": { seeds: { known: false } },
  "APEx's three steps alone": { seeds: { known: false }, enrich: { leastSeedShare: 0 }, resemble: OFF },
  "Half the size": { targetSize: 30_000 },
};

const data = openData();
const [esco, store] = [await data.graph("esco"), await data.graph("wikidata")];
const embedder = data.embedder(true);
const texts = new Set<string>();
const embed: Embed = (batch) => {
  for (const text of batch) texts.add(text);
  return embedder.embed(batch);
};
const aligned = await alignGraphs({
  subject: esco,
  object: store,
  embed,
  tuned: true,
  settings: alignSettings.parse({}),
});
const [train, dev] = [await readAds("train"), await readAds("dev")];
const [trainIds, devIds, relevantIds] = [itemsOf(train), itemsOf(dev), await readRelevant()];
await printSteps();
await printGrid();
await printVariants();
await embedder.close();

async function printSteps(): Promise<void> {
  const [before, cpu] = [texts.size, process.cpuUsage()];
  const { steps, selection } = await prune({}, trainIds, devIds);
  const seconds = (process.cpuUsage(cpu).user / 1e6).toFixed(0);
  for (const number of selection.entities) texts.add(entityText(store.entity(number)));
  console.log(`${seconds} s of CPU time, and ${texts.size - before} texts to encode beyond the alignment's.`);
  const other = (await prune({}, trainIds, relevantIds)).steps;
  printHead("Step", "Added", "Size", "Dev", "Job-relevant", "Population", "Components", "Conductance");
  for (const [i, { name, added, size, recall, averagePopulation, cohesion, conductance }] of steps.entries()) {
    const shape = [averagePopulation?.toFixed(1), cohesion, conductance?.toFixed(2)];
    printRow(name, added, size, percent(recall!), percent(other[i]!.recall!), ...shape);
  }
}

async function printGrid(): Promise<void> {
  const known = itemsOf(train.filter((_, i) => i % FOLDS !== 0));
  const unseen = itemsOf(train.filter((_, i) => i % FOLDS === 0)).filter((id) => !known.includes(id));
  printHead("Settings", `Recall of the ${unseen.length} items that only held-out ads have`);
  for (const settings of [...GRID, ...NEIGHBOURS]) {
    printRow(JSON.stringify(settings), recallOf(await prune({ ...settings, communities: OFF }, known, unseen), unseen));
  }
}

async function printVariants(): Promise<void> {
  const unseen = devIds.filter((id) => !trainIds.includes(id));
  const print = (name: string, result: PruneResult) =>
    printRow(
      name,
      result.selection.entities.length,
      ...[devIds, unseen, relevantIds].map((ids) => recallOf(result, ids)),
    );
  printHead("Build", "Size", `Dev (${devIds.length})`, `Dev, not in train (${unseen.length})`, "Job-relevant");
  print("Default", await prune({}, trainIds, []));
  for (const [name, settings] of Object.entries(VARIANTS)) {
    print(name, await prune({ ...settings, communities: OFF }, trainIds, []));
  }
  print("Train's plain text in place of its items", await prune({ communities: OFF }, [], [], train));
}

function prune(settings: Settings, knownIds: string[], watchIds: string[], documents: Ad[] = []): Promise<PruneResult> {
  const seedTexts = Readable.from(documents.map(({ text }) => text));
  const seeds = { ...aligned, knownIds, seedIds: [], seedTexts };
  return pruneGraph({ store, domains: [esco], ...seeds, watchIds, embed, settings: pruneSettings.parse(settings) });
}

function recallOf({ selection }: PruneResult, ids: readonly string[]): string {
  const kept = new Set(selection.entities);
  const { found } = resolveIds(store, ids);
  return percent(found.filter((number) => kept.has(number)).length / found.length);
}

async function readAds(split: string): Promise<Ad[]> {
  const ads: Ad[] = [];
  for await (const { value } of readJsonLines(readBytes(data.path(`labelled-ads/${split}.jsonl`))))
    ads.push(value as Ad);
  return ads;
}

async function readRelevant(): Promise<string[]> {
  const path = data.path("wikidata/job-relevant.tsv");
  const ids: string[] = [];
  for await (const { fields } of readTable(readBytes(path), path, { required: { id: ["qid"] } })) ids.push(fields.id);
  return ids;
}

function itemsOf(ads: readonly Ad[]): string[] {
  return [...new Set(ads.flatMap(({ mentions }) => mentions.flatMap(({ wikidata }) => wikidata ?? [])))];
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

function printHead(...names: string[]): void {
  console.log();
  printRow(...names);
  printRow(...names.map(() => "---"));
}

function printRow(...cells: unknown[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}
