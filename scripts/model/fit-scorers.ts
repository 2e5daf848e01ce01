/**
 * Writes models/counts.json and models/scorers.json, from the product's own mentions, candidates and features:
 * tsx scripts/model/fit-scorers.ts DATA_FOLDER FULL_SNAPSHOT PYTHON
 * The scorers are fitted on ads that neither the network nor the counts saw, which is what calibrates them.
 */
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Lexicon } from "../../src/annotate/lexicon.js";
import { Linker } from "../../src/annotate/linker.js";
import { EMPTY_OVERLAY, Overlay } from "../../src/annotate/overlay.js";
import type { Mode } from "../../src/annotate/requests.js";
import type { ScorerName } from "../../src/annotate/scorer.js";
import { Scorers, type ScorersFile } from "../../src/annotate/scorers.js";
import { dataFolder } from "../../src/build/data-folder.js";
import { findSnapshot } from "../../src/build/find-snapshot.js";
import { SILENT } from "../../src/build/progress.js";
import { readGold } from "../../src/evaluate/gold.js";
import { Counts, type CountsFile, NO_COUNTS } from "../../src/model/counts.js";
import { Encoder } from "../../src/model/encoder.js";
import { builtInFiles } from "../../src/model/encoder-files.js";
import { modelText } from "../../src/model/model-files.js";
import { openSession } from "../../src/model/session.js";
import { packageFile } from "../../src/package-files.js";
import { Snapshot } from "../../src/snapshot/snapshot.js";
import { splitSentences } from "../../src/text/sentences.js";
import { overlaps } from "../../src/text/span.js";
import { countAds } from "./counts.js";
import { FEATURE_NAMES, linkExamples, rankExample } from "./examples.js";

const [data, fullPath, python] = process.argv.slice(2) as [string, string, string];
const scratch = packageFile(".cache/model");
mkdirSync(scratch, { recursive: true });

const ads = await readGold(join(data, "labelled-ads/train.jsonl"));
const unseenIds = new Set(readFileSync(packageFile("scripts/model/data/unseen-ads.txt"), "utf8").split("\n"));
const unseen = ads.filter(({ id }) => unseenIds.has(id));
const full = new Snapshot(fullPath);
writeFileSync(packageFile("models/counts.json"), `${JSON.stringify(countAds(ads, full))}\n`);
const counts = countAds(
  ads.filter(({ id }) => !unseenIds.has(id)),
  full,
);
const starter = new Snapshot((await findSnapshot(undefined, dataFolder(scratch), SILENT)).path);

const encoder = await Encoder.open(builtInFiles());
const search = await openSession(packageFile("models/search.onnx"));
const linkerOn = (snapshot: Snapshot, file: CountsFile) =>
  new Linker(encoder, new Lexicon(snapshot, new Counts(file), search));
const linkers = {
  full: linkerOn(full, counts),
  starter: linkerOn(starter, counts),
  // These stand for a user's own vocabulary, of which the counts know nothing.
  unknown: linkerOn(full, NO_COUNTS),
  smallUnknown: linkerOn(starter, NO_COUNTS),
};

/** Each situation that a scorer must be calibrated for, with its weight in the fit. */
const SITUATIONS: [ScorerName, keyof typeof linkers, weight: number, ...("given" | "unaligned")[]][] = [
  ["semantic", "full", 1],
  ["semantic", "full", 0.3, "given"],
  ["semantic", "starter", 0.5],
  ["semantic", "unknown", 0.25, "unaligned"],
  ["semantic", "smallUnknown", 0.15, "unaligned"],
  ["exact", "full", 1],
  ["exact", "starter", 0.5, "unaligned"],
  ["exact", "full", 0.3, "given"],
  ["general", "unknown", 1],
  ["general", "smallUnknown", 1, "unaligned"],
  ["general", "unknown", 0.5, "given"],
  ["popularity", "full", 1],
  ["popularity", "starter", 0.5],
  ["popularity", "full", 0.3, "given"],
];

async function fit(name: string, examples: AsyncIterable<object>): Promise<void> {
  const path = join(scratch, `${name}.jsonl`);
  writeFileSync(path, `${JSON.stringify(FEATURE_NAMES)}\n`);
  for await (const example of examples) appendFileSync(path, `${JSON.stringify(example)}\n`);
  execFileSync(python, [packageFile("scripts/model/fit_scorers.py"), name, path, packageFile("models/scorers.json")], {
    stdio: "inherit",
  });
}

async function* examplesFor(scorer: ScorerName) {
  const mode: Mode = scorer === "general" ? "exact" : scorer;
  for (const [situation, [, linker, weight, ...flags]] of SITUATIONS.filter(([name]) => name === scorer).entries()) {
    for (const ad of unseen) {
      for await (const example of linkExamples(
        ad,
        linkers[linker],
        mode,
        flags.includes("given"),
        !flags.includes("unaligned"),
      )) {
        yield { situation, weight, ...example };
      }
    }
  }
}

async function* rankExamples() {
  const scorers = new Scorers(JSON.parse(modelText("scorers")) as ScorersFile);
  const workbench = { linker: linkers.full, scorers, overlay: new Overlay(EMPTY_OVERLAY, full) };
  for (const { id, text, mentions } of unseen) {
    for (const sentence of splitSentences(text)) {
      const ids = new Set(
        mentions.filter((mention) => overlaps(mention, sentence)).flatMap(({ links }) => links.esco ?? []),
      );
      if (ids.size > 0)
        yield { ad: id, ...(await rankExample(text.slice(sentence.start, sentence.end), ids, workbench)) };
    }
  }
}

for (const scorer of new Set(SITUATIONS.map(([name]) => name))) await fit(scorer, examplesFor(scorer));
await fit("rank", rankExamples());
