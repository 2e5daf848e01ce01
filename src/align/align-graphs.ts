import type { Embed } from "../model/embedder.js";
import type { EntityStore } from "../snapshot/entity-store.js";
import type { Alignment } from "../snapshot/info.js";
import { CandidateFinder } from "./candidates.js";
import { oneToOne, rowsOf } from "./decide.js";
import { gatherEvidence } from "./evidence.js";
import { predictByJaccard } from "./jaccard.js";
import { type GivenMatch, knownMatches } from "./known-matches.js";
import { predict } from "./linker.js";
import type { Prediction } from "./prediction.js";
import { type AlignerWeights, builtInWeights, Scorer } from "./scorer.js";
import type { AlignSettings } from "./settings.js";
import { shortlist } from "./shortlist.js";
import { type Concept, Vocabulary } from "./terms.js";

export interface AlignOptions {
  /** Each store holds one imported graph. The subject is held in memory, and the object only searched. */
  readonly subject: EntityStore;
  readonly object: EntityStore;
  readonly embed: Embed;
  /** Whether the encoder is the built-in one. */
  readonly tuned: boolean;
  readonly settings: AlignSettings;
  /** These override predictions and stated matches. Of two rows about one pair, the later holds. */
  readonly given?: readonly GivenMatch[];
  /** Whole steps, which add up to the subject's number of entities. */
  readonly onProgress?: (concepts: number) => void;
}

export interface AlignResult {
  /** In order of subject and rank. Entities are numbered as in their own store. */
  readonly alignments: Alignment[];
  /** For each entity of the object that was a candidate with a vector, its best cosine to a concept that saw it. */
  readonly nearby: Map<number, number>;
}

/** Rough shares of the time that ESCO and Wikidata take with no vector cached. */
const SHARES = { words: 0.25, vectors: 0.65 };

/** Ranks, for each concept of one graph, its matches in another. */
export async function alignGraphs(options: AlignOptions): Promise<AlignResult> {
  const { subject, object, embed, settings } = options;
  const advance = wholeSteps(subject.info.graphs[0]!.entities, options.onProgress);
  const finder = new CandidateFinder(object, new Vocabulary(subject, object));
  const known = knownMatches(subject, object, options.given ?? []);
  const isDomain = object.info.graphs[0]!.role === "domain";
  const rows: Alignment[] = [];
  const decide = ({ entity }: Concept, predictions: readonly Prediction[]) =>
    rows.push(...rowsOf(predictions, known.get(entity.number), settings));

  let nearby = new Map<number, number>();
  if (settings.method === "jaccard") {
    const { concepts } = finder.vocabulary;
    for (const concept of concepts) {
      decide(concept, predictByJaccard(concept, finder.find(concept)));
      advance(1 / concepts.length);
    }
  } else {
    const weights = builtInWeights();
    const scorer = new Scorer(weights[scorerFor(isDomain, options.tuned, finder.vocabulary.concepts)]);
    const list = await shortlist(finder, new Scorer(weights.words), settings.shortlist, (share) =>
      advance(share * SHARES.words),
    );
    const evidence = await gatherEvidence(finder, list, embed, (share) => advance(share * SHARES.vectors));
    for (const found of evidence.cases) decide(found.concept, predict(scorer, found));
    nearby = evidence.nearby;
  }
  advance(1);
  return { alignments: isDomain ? oneToOne(rows) : rows, nearby };
}

/** Only sources of occupations and skills give their concepts a kind. */
function scorerFor(isDomain: boolean, tuned: boolean, concepts: readonly Concept[]): keyof AlignerWeights {
  if (!isDomain) return tuned ? "tuned" : "stock";
  return tuned && concepts.some(({ entity }) => entity.kind) ? "jobs" : "other";
}

/** Turns shares of the work into whole steps, and stops at the total. */
function wholeSteps(total: number, onSteps?: (steps: number) => void): (share: number) => void {
  let done = 0;
  return (share) => {
    const before = Math.floor(done);
    done = Math.min(total, done + share * total);
    if (Math.floor(done) > before) onSteps?.(Math.floor(done) - before);
  };
}
