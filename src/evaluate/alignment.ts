import { isEquivalence } from "../align/prediction.js";
import type { Alignment } from "../snapshot/info.js";

/** The right answers for one concept. A concept may have several rows, and one with no objects has no match. */
export interface GoldMatch {
  readonly subjectId: string;
  /** Any one of them is right. */
  readonly objectIds: readonly string[];
  readonly match: "exact" | "close" | "broad" | "narrow" | "none";
}

/** Shares from 0 to 1. A link is right if the gold has it as exact or close. */
export interface AlignmentScores {
  /** The gold's concepts that were scored, and how many of those have an exact or close match. */
  readonly concepts: number;
  readonly alignable: number;
  /** Over the alignable concepts: the mean reciprocal rank of the first right link. */
  readonly mrr: number;
  /** For k from 1, over the alignable concepts: the share of their first k predictions that are right. */
  readonly precisionAt: readonly number[];
  /** For k from 1: the share of alignable concepts with a right link among their first k. */
  readonly recallAt: readonly number[];
  /** Of the concepts with a match of any type, the share for which a prediction names one. */
  readonly coverage: number;
  /** Of the links kept as `sameAs`. `recall` is over alignable concepts, `exactRecall` over those with an exact match. */
  readonly kept: Readonly<Record<"count" | "precision" | "recall" | "f1" | "exactRecall", number>>;
  /** The expected calibration error of first predictions. */
  readonly calibrationError: number;
}

const DEEPEST_RANK = 4;
const CALIBRATION_BINS = 5;

/** Scores the linker alone: a concept that the gold lacks, or that has a stated or curated match, is left out. */
export function scoreAlignment(alignments: readonly Alignment[], gold: readonly GoldMatch[]): AlignmentScores {
  const bySubject = new Map(
    gold.map(({ subjectId }) => [subjectId, { gold: [] as GoldMatch[], rows: [] as Alignment[] }]),
  );
  for (const row of gold) bySubject.get(row.subjectId)!.gold.push(row);
  for (const row of alignments) bySubject.get(row.subjectId)?.rows.push(row);
  const concepts = [...bySubject.values()]
    .filter(({ rows }) => rows.every(({ origin }) => origin === "predicted"))
    .map(({ gold, rows }) => {
      const matched = gold.filter(({ objectIds }) => objectIds.length > 0);
      const idsOf = (matches: readonly GoldMatch[]) => new Set(matches.flatMap(({ objectIds }) => objectIds));
      const [any, same] = [idsOf(matched), idsOf(matched.filter(({ match }) => isEquivalence(match)))];
      return {
        rows: rows.sort((a, b) => a.rank - b.rank).map((row) => ({ ...row, right: same.has(row.objectId) })),
        matched: any.size > 0,
        covered: rows.some(({ objectId }) => any.has(objectId)),
        alignable: same.size > 0,
        exact: matched.some(({ match }) => match === "exact"),
      };
    });

  type Concept = (typeof concepts)[number];
  const alignable = concepts.filter((concept) => concept.alignable);
  const firstRight = ({ rows }: Concept) => rows.findIndex(({ right }) => right) + 1 || Infinity;
  const keptRight = ({ rows }: Concept) => rows.some(({ kept, right }) => kept && right);
  const kept = concepts.flatMap(({ rows }) => rows.filter((row) => row.kept));
  const [precision, recall] = [mean(kept, ({ right }) => right), mean(alignable, keptRight)];
  const ranks = Array.from({ length: DEEPEST_RANK }, (_, i) => i + 1);
  return {
    concepts: concepts.length,
    alignable: alignable.length,
    mrr: mean(alignable, (concept) => 1 / firstRight(concept)),
    precisionAt: ranks.map((k) =>
      mean(
        alignable.flatMap(({ rows }) => rows.slice(0, k)),
        ({ right }) => right,
      ),
    ),
    recallAt: ranks.map((k) => mean(alignable, (concept) => firstRight(concept) <= k)),
    coverage: mean(
      concepts.filter(({ matched }) => matched),
      ({ covered }) => covered,
    ),
    kept: {
      count: kept.length,
      precision,
      recall,
      f1: precision + recall > 0 ? (2 * precision * recall) / (precision + recall) : 0,
      exactRecall: mean(
        concepts.filter(({ exact }) => exact),
        keptRight,
      ),
    },
    calibrationError: calibrationError(concepts.flatMap(({ rows }) => rows.slice(0, 1))),
  };
}

function calibrationError(rows: readonly { confidence: number; right: boolean }[]): number {
  const gaps = new Array<number>(CALIBRATION_BINS).fill(0);
  for (const { confidence, right } of rows) {
    gaps[Math.min(CALIBRATION_BINS - 1, Math.floor(confidence * CALIBRATION_BINS))]! += confidence - Number(right);
  }
  return gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / (rows.length || 1);
}

function mean<T>(items: readonly T[], value: (item: T) => number | boolean): number {
  return items.reduce((sum, item) => sum + Number(value(item)), 0) / (items.length || 1);
}
