/** Prints the tables of docs/accuracy.md, or the named ones: npm run accuracy -- DATA_FOLDER [TABLE...] */
import { mkdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { targets, wholeAds } from "./accuracy/ads.js";
import { Bench } from "./accuracy/bench.js";
import { cases } from "./accuracy/cases.js";
import { ownVocabulary, software } from "./accuracy/other-graphs.js";
import { occupations, sentences, titles } from "./accuracy/rankings.js";

const TABLES: Record<string, (bench: Bench) => Promise<void>> = {
  ads: wholeAds,
  targets,
  cases,
  sentences,
  titles,
  occupations,
  vocabulary: ownVocabulary,
  software,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scratch: { type: "string", default: ".cache/accuracy" } },
});
const [data, ...names] = positionals;
if (!data || names.some((name) => !(name in TABLES)))
  throw new Error(`Give the folder of the data sets, then any of: ${Object.keys(TABLES).join(", ")}`);
mkdirSync(values.scratch, { recursive: true });
const bench = new Bench(data, values.scratch);
for (const name of names.length > 0 ? names : Object.keys(TABLES)) await TABLES[name]!(bench);
