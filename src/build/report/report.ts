import { MATCH_TYPES, type MatchType } from "../../graph/profile.js";
import type { PruneReport } from "../../prune/prune-graph.js";
import type { Moved, Named, Relabelled, SameAsLink, SnapshotDiff } from "../../snapshot/diff.js";
import type { Alignment, SnapshotInfo } from "../../snapshot/info.js";

export interface StageReport {
  readonly name: string;
  readonly seconds: number;
  /** Whether an earlier build's result was still good. */
  readonly reused: boolean;
}

export interface AlignmentReport {
  /** The names of the two graphs. */
  readonly subject: string;
  readonly object: string;
  /** How many concepts have a prediction. */
  readonly concepts: number;
  readonly predictions: number;
  readonly sameAs: number;
  /** Concepts by the match type of their best prediction. */
  readonly matches: Readonly<Record<MatchType, number>>;
  /** Concepts by the confidence of their best prediction, in equal steps from 0 to 1. */
  readonly confidences: readonly { readonly from: number; readonly concepts: number; readonly sameAs: number }[];
}

export interface Capped<Item> {
  readonly count: number;
  readonly examples: readonly Item[];
}

export interface ChangeReport {
  /** The id of the snapshot before. */
  readonly since: string;
  readonly graphs: readonly {
    readonly name: string;
    readonly added: Capped<Named>;
    readonly removed: Capped<Named>;
    readonly relabelled: Capped<Relabelled>;
    readonly moved: Capped<Moved>;
  }[];
  readonly sameAs: { readonly gained: Capped<SameAsLink>; readonly lost: Capped<SameAsLink> };
}

/** What a build did, as plain JSON. */
export interface BuildReport {
  readonly snapshot: SnapshotInfo;
  readonly stages: readonly StageReport[];
  /** How many texts had no vector from an earlier build. */
  readonly textsEncoded: number;
  readonly alignments: readonly AlignmentReport[];
  /** Null where nothing was pruned. */
  readonly prune: PruneReport | null;
  /** Null for a first build. */
  readonly changes: ChangeReport | null;
}

export interface ReportInputs extends Pick<BuildReport, "snapshot" | "stages" | "textsEncoded"> {
  readonly alignments: readonly { subject: string; object: string; rows: readonly Alignment[] }[];
  readonly prune?: PruneReport;
  /** From the last build's snapshot to this one. */
  readonly diff?: SnapshotDiff;
}

const CONFIDENCE_STEPS = 10;
/** `apex diff` lists them all. */
const EXAMPLES_A_CHANGE = 25;

export function makeReport({ snapshot, stages, textsEncoded, alignments, prune, diff }: ReportInputs): BuildReport {
  return {
    snapshot,
    stages,
    textsEncoded,
    alignments: alignments.map(summariseAlignment),
    prune: prune ? withoutSelection(prune) : null,
    changes: diff ? summariseChanges(diff) : null,
  };
}

function summariseAlignment({ subject, object, rows }: ReportInputs["alignments"][number]): AlignmentReport {
  const predictions = rows.filter(({ origin }) => origin !== "rejected");
  const best = new Map<number, Alignment>();
  for (const row of predictions) if (row.rank < (best.get(row.subject)?.rank ?? Infinity)) best.set(row.subject, row);
  const matches = Object.fromEntries(MATCH_TYPES.map((match) => [match, 0])) as Record<MatchType, number>;
  const confidences = Array.from({ length: CONFIDENCE_STEPS }, (_, i) => ({
    from: i / CONFIDENCE_STEPS,
    concepts: 0,
    sameAs: 0,
  }));
  for (const { match, confidence, kept } of best.values()) {
    matches[match]++;
    const step = confidences.findLast(({ from }) => from <= confidence)!;
    step.concepts++;
    if (kept) step.sameAs++;
  }
  const sameAs = predictions.filter(({ kept }) => kept).length;
  return { subject, object, concepts: best.size, predictions: predictions.length, sameAs, matches, confidences };
}

/** A caller may well pass all of pruning's result, with its long lists of entities. */
function withoutSelection({ entities, recallOn, steps, types, communities, notes }: PruneReport): PruneReport {
  return { entities, recallOn, steps, types, communities, notes };
}

function summariseChanges({ before, graphs, sameAs }: SnapshotDiff): ChangeReport {
  return {
    since: before,
    graphs: graphs.map(({ name, added, removed, relabelled, moved }) => ({
      name,
      added: capped(added),
      removed: capped(removed),
      relabelled: capped(relabelled),
      moved: capped(moved),
    })),
    sameAs: { gained: capped(sameAs.gained), lost: capped(sameAs.lost) },
  };
}

function capped<Item>(items: readonly Item[]): Capped<Item> {
  return { count: items.length, examples: items.slice(0, EXAMPLES_A_CHANGE) };
}
