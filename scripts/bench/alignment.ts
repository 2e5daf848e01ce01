/**
 * The table of docs/alignment.md: ESCO with Wikidata, O*NET with ESCO, and OAEI Anatomy.
 *
 *   npm run build && npx tsx scripts/bench/alignment.ts DATA [--stock FOLDER] [--cache FOLDER]
 *
 * DATA is the folder of the public data sets, and --stock a copy of Xenova/all-MiniLM-L6-v2.
 * Seconds are the process's CPU time, so a first run includes encoding, and a second one does not.
 */
import { alignGraphs } from "../../src/align/align-graphs.js";
import { alignSettings } from "../../src/align/settings.js";
import { type GoldMatch, scoreAlignment } from "../../src/evaluate/alignment.js";
import type { Embed } from "../../src/model/embedder.js";
import type { EntityStore } from "../../src/snapshot/entity-store.js";
import { openData, readCrosswalk, readLabels, readReference } from "./alignment-data.js";

const METHODS = [
  { name: "linker", method: "linker", tuned: true },
  { name: "linker, stock encoder", method: "linker", tuned: false },
  { name: "Jaccard", method: "jaccard", tuned: true },
];
const COLUMNS =
  "Graphs|Method|MRR|P@1|P@2|P@4|Top 2|Coverage|Kept P|Kept R|Kept F1|Exact kept|Calibration error|Texts|Seconds".split(
    "|",
  );

const data = openData();
const [esco, mouse] = [await data.graph("esco"), await data.graph("mouse")];
printRow(COLUMNS);
printRow(COLUMNS.map(() => "---"));
await measure(esco, await data.graph("wikidata"), await readLabels(data.path("labelled-ads/alignment-dev.tsv")));
await measure(await data.graph("onet"), esco, await readCrosswalk(data.path("onet/esco_onet_crosswalk.csv")));
await measure(mouse, await data.graph("human"), readReference(data.path("anatomy/reference.rdf"), mouse));

async function measure(subject: EntityStore, object: EntityStore, gold: readonly GoldMatch[]): Promise<void> {
  for (const { name, method, tuned } of METHODS.filter(({ tuned }) => tuned || data.hasStock)) {
    const embedder = data.embedder(tuned);
    let texts = 0;
    const embed: Embed = (batch) => {
      texts += batch.length;
      return embedder.embed(batch);
    };
    const start = process.cpuUsage();
    const { alignments } = await alignGraphs({
      subject,
      object,
      embed,
      tuned,
      settings: alignSettings.parse({ method }),
    });
    const { user, system } = process.cpuUsage(start);
    await embedder.close();
    const { mrr, precisionAt, recallAt, coverage, kept, calibrationError } = scoreAlignment(alignments, gold);
    const ranking = [mrr, precisionAt[0]!, precisionAt[1]!, precisionAt[3]!, recallAt[1]!, coverage];
    const shares = [...ranking, kept.precision, kept.recall, kept.f1, kept.exactRecall, calibrationError];
    printRow([
      [subject, object].map(({ info }) => info.graphs[0]!.name).join(" to "),
      name,
      ...shares.map((share) => (100 * share).toFixed(1)),
      `${texts}`,
      ((user + system) / 1e6).toFixed(0),
    ]);
  }
}

function printRow(cells: readonly string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}
