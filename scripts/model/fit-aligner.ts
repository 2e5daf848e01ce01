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
import { splitInHalves } from "./fit-aligner-halves.js";
import { type Label, trainingLabels } from "./fit-aligner-labels.js";
import { type Example, fitScorer } from "./fit-aligner-logit.js";

/** What only a background graph's entities have. */
const BACKGROUND_FEATURES = ["undescribed", "properName", "titleCase", "popularity", "aliases", "age"];
/** What says more about how ESCO words its labels, or about one encoder, than about a match. */
const ESCO_FEATURES = ["occupation", "headOfTitle", "skill", "kindCosine", "hasFirstWord", "labelWords", "nameWords"];

const data = openData();
if (!data.hasStock) throw new Error("Give --stock FOLDER.");
const [esco, wikidata] = [await data.graph("esco"), await data.graph("wikidata")];
const labels = await trainingLabels(data.path);
const finder = new CandidateFinder(wikidata, new Vocabulary(esco, wikidata));

const byWords = finder.vocabulary.concepts
  .filter(({ entity }) => labels.has(entity.id))
  .map((concept) => {
    const candidates = finder.find(concept);
    return exampleOf({ concept, candidates, evidence: wordEvidence(concept, candidates) }, labels);
  });
const words = fitScorer(byWords, featureNames(byWords));
const [tuned, stock] = await examplesOf(finder, labels, [true, false]);
// The built-in network has learned ESCO's synonyms, and would look far better on them than it is in another domain.
const { subject, object, labels: dealt } = await splitInHalves(esco, data.cachePath);
const [halves] = await examplesOf(new CandidateFinder(object, new Vocabulary(subject, object)), dealt, [false]);

const weights: AlignerWeights = {
  words,
  tuned: fitScorer(tuned!, featureNames(tuned!)),
  stock: fitScorer(stock!, featureNames(stock!)),
  jobs: fitScorer(tuned!.map(asIfCurated), featureNames(tuned!, BACKGROUND_FEATURES)),
  other: fitScorer(halves!, featureNames(halves!, [...BACKGROUND_FEATURES, ...ESCO_FEATURES])),
};
writeFileSync(packageFile("models/aligner.json"), `${JSON.stringify(weights)}\n`);

function exampleOf({ concept, candidates, evidence }: Case, labels: ReadonlyMap<string, Label>): Example {
  const { objectIds, match } = labels.get(concept.entity.id)!;
  return { evidence, match, right: candidates.map(({ entity }) => objectIds.includes(entity.id)) };
}

function featureNames(examples: readonly Example[], except: readonly string[] = []): string[] {
  const { features } = examples.flatMap(({ evidence }) => evidence)[0]!;
  return Object.keys(features).filter((name) => !except.includes(name));
}

/** For each encoder, the labelled concepts as a whole run sees them, since rivals and the shortlist depend on the rest. */
async function examplesOf(finder: CandidateFinder, labels: ReadonlyMap<string, Label>, encoders: readonly boolean[]) {
  const list = await shortlist(finder, new Scorer(words), alignSettings.parse({}).shortlist, () => {});
  const sets: Example[][] = [];
  for (const isTuned of encoders) {
    const embedder = data.embedder(isTuned);
    const { cases } = await gatherEvidence(finder, list, embedder.embed, () => {});
    await embedder.close();
    const examples: Example[] = [];
    for (const found of cases) if (labels.has(found.concept.entity.id)) examples.push(exampleOf(found, labels));
    sets.push(examples);
  }
  return sets;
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
