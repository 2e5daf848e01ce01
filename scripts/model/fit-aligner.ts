/**
 * Refits models/aligner.json, from ESCO and Wikidata alone.
 *
 *   npm run build && npx tsx scripts/model/fit-aligner.ts DATA --stock FOLDER [--cache FOLDER]
 *
 * DATA is the folder of the public data sets, and --stock a copy of Xenova/all-MiniLM-L6-v2.
 */
import { writeFileSync } from "node:fs";
import { CandidateFinder } from "../../src/align/candidates.js";
import { type Case, gatherEvidence } from "../../src/align/evidence.js";
import { type AlignerWeights, Scorer } from "../../src/align/scorer.js";
import { alignSettings } from "../../src/align/settings.js";
import { shortlist, wordEvidence } from "../../src/align/shortlist.js";
import { Vocabulary } from "../../src/align/terms.js";
import { packageFile } from "../../src/package-files.js";
import { openData } from "../bench/alignment-data.js";
import { trainingLabels } from "./fit-aligner-labels.js";
import { type Example, fitScorer } from "./fit-aligner-logit.js";

/** What only a background graph's entities have. */
const BACKGROUND_FEATURES = ["undescribed", "properName", "titleCase", "popularity", "aliases", "age"];

const data = openData();
if (!data.hasStock) throw new Error("Give --stock FOLDER.");
const labels = await trainingLabels(data.path);
const wikidata = await data.graph("wikidata");
const finder = new CandidateFinder(wikidata, new Vocabulary(await data.graph("esco"), wikidata));

const byWords = finder.vocabulary.concepts.filter(isLabelled).map((concept) => {
  const candidates = finder.find(concept);
  return exampleOf({ concept, candidates, evidence: wordEvidence(concept, candidates) });
});
const words = fitScorer(byWords, featureNames(byWords));
const list = await shortlist(finder, new Scorer(words), alignSettings.parse({}).shortlist, () => {});
const [tuned, stock] = [await examplesWith(true), await examplesWith(false)];
const names = featureNames(tuned);
const weights: AlignerWeights = {
  words,
  tuned: fitScorer(tuned, names),
  stock: fitScorer(stock, names),
  domain: fitScorer(
    [...tuned, ...stock].map(asIfCurated),
    names.filter((name) => !BACKGROUND_FEATURES.includes(name)),
  ),
};
writeFileSync(packageFile("models/aligner.json"), `${JSON.stringify(weights)}\n`);

function isLabelled({ entity }: Case["concept"]): boolean {
  return labels.has(entity.id);
}

function exampleOf({ concept, candidates, evidence }: Case): Example {
  const { objectIds, match } = labels.get(concept.entity.id)!;
  return { evidence, match, right: candidates.map(({ entity }) => objectIds.includes(entity.id)) };
}

function featureNames(examples: readonly Example[]): string[] {
  return Object.keys(examples.flatMap(({ evidence }) => evidence)[0]!.features);
}

async function examplesWith(tuned: boolean): Promise<Example[]> {
  const embedder = data.embedder(tuned);
  const { cases } = await gatherEvidence(finder, list, embedder.embed, () => {});
  await embedder.close();
  const examples: Example[] = [];
  for (const found of cases) if (isLabelled(found.concept)) examples.push(exampleOf(found));
  return examples;
}

/** A domain graph has no albums or villages named after its concepts, and seldom two entities of one name. */
function asIfCurated({ evidence, right, match }: Example): Example {
  const isPlausible = (i: number) => {
    const { properName, titleCase, sameLabel } = evidence[i]!.features;
    return right[i] || !(properName || titleCase || sameLabel);
  };
  const places = [...evidence.keys()].filter(isPlausible);
  return { match, right: places.map((i) => right[i]!), evidence: places.map((i) => ({ ...evidence[i]!, cues: [] })) };
}
