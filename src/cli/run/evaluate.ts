import { tracked } from "../../build/progress.js";
import type { Evaluation, Figures } from "../../evaluate/evaluate.js";
import { readGold } from "../../evaluate/gold.js";
import type { Mistake } from "../../evaluate/mistakes.js";
import type { Score } from "../../evaluate/tally.js";
import { type EvaluationOptions, evaluateAds } from "../../service/evaluation.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import type { SnapshotOptions } from "../options.js";
import { formatTable, print } from "../output.js";
import { terminalProgress } from "../progress.js";
import { withEngine } from "../with-engine.js";

type EvaluateFlags = SnapshotOptions & EvaluationOptions & { readonly errors?: boolean; readonly json?: boolean };

export async function runEvaluate(path: string, flags: EvaluateFlags): Promise<void> {
  const { mode, kgs, minScore, alignment } = flags;
  const ads = await readGold(path);
  await withEngine(flags, async (engine) => {
    const evaluation = await tracked(terminalProgress().start("Annotate", ads.length, "ads"), (advance) =>
      evaluateAds(ads, engine, { mode, kgs, minScore, alignment }, () => advance(1)),
    );
    const { snapshot } = engine;
    if (flags.json) return print(`${JSON.stringify({ snapshot: snapshot.info.id, ...evaluation })}\n`);
    const errors = flags.errors ? errorList(evaluation.errors, snapshot) : errorCounts(evaluation.errors);
    return print([figureTable(evaluation), strictnessTable(evaluation), errors].join("\n"));
  });
}

const cells = (score: Score | null) =>
  [score?.precision, score?.recall, score?.f1].map((value) => value?.toFixed(1) ?? "-");

function measuresOf({
  mentions,
  exactSpans,
  graphs,
  either,
  perAd,
  preferred,
  negated,
}: Figures): [string, Score | null][] {
  const named = (scores: Figures["graphs"], what: string) =>
    Object.entries(scores).map(([kg, score]) => [`${kg} ${what}`, score]);
  return [
    ["mentions found", mentions],
    ["exact spans", exactSpans],
    ...named(graphs, "links"),
    ["either graph", either],
    ...named(perAd, "per ad"),
    ["preferred", preferred],
    ["negated", negated],
  ] as [string, Score | null][];
}

function figureTable(evaluation: Evaluation): string {
  const parts = [evaluation.it, evaluation.nonIt];
  const apart = parts.map(measuresOf);
  const errorOf = ({ calibrationError }: Figures) => calibrationError?.toFixed(3) ?? "-";
  return formatTable([
    [
      `${evaluation.ads} ads`,
      "precision",
      "recall",
      "F1",
      `IT (${evaluation.it.ads})`,
      `others (${evaluation.nonIt.ads})`,
    ],
    ...measuresOf(evaluation).map(([name, score], row) => [
      name,
      ...cells(score),
      ...apart.map((part) => cells(part[row]![1])[2]!),
    ]),
    ["calibration error", "", "", errorOf(evaluation), ...parts.map(errorOf)],
  ]);
}

const LEVEL_NAMES: Record<string, string> = { ignoringId: "ignoring the id", nonIt: "weak, not IT" };

function strictnessTable({ strictness }: Evaluation): string {
  return formatTable([
    ["strictness", "weighted precision", "recall", "F1", "plain precision", "recall", "F1"],
    ...Object.entries(strictness).map(([name, { weighted, plain }]) => [
      LEVEL_NAMES[name] ?? name,
      ...cells(weighted),
      ...cells(plain),
    ]),
  ]);
}

function errorCounts(errors: readonly Mistake[]): string {
  const types = [...new Set(errors.map(({ type }) => type))];
  const counts = types.map((type) => [type, errors.filter((error) => error.type === type).length] as const);
  return formatTable([["error (--errors lists them)", "count"], ...counts.sort((a, b) => b[1] - a[1])]);
}

function errorList(errors: readonly Mistake[], snapshot: Snapshot): string {
  const labelOf = (id = "") => {
    const number = snapshot.numberOf(id);
    return number === undefined ? id : snapshot.entity(number).label;
  };
  return formatTable([
    ["ad", "at", "error", "text", "graph", "expected", "found"],
    ...errors.map(({ ad, start, type, text, kg, expected, found }) => [
      ad,
      start,
      type,
      text,
      kg ?? "",
      labelOf(expected),
      labelOf(found),
    ]),
  ]);
}
