import type { DataFolder } from "../build/data-folder.js";
import { type FoundSnapshot, findSnapshot } from "../build/find-snapshot.js";
import { type Progress, tracked } from "../build/progress.js";
import { readGold } from "../evaluate/gold.js";
import { Engine } from "../service/engine.js";
import { evaluateAds } from "../service/evaluation.js";
import { openDatabase } from "../snapshot/schema.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { Check } from "../state/rebuild-history.js";
import type { RebuildSettings } from "./settings.js";

/** Enough that a graph's ordinary changes never take all of them away. */
const SAMPLED_LABELS = 20;

/** Tells whether a new snapshot is fit to replace the live one. It ends with the first check that fails. */
export async function checkSnapshot(
  path: string,
  baseline: FoundSnapshot | undefined,
  settings: RebuildSettings,
  folder: DataFolder,
  progress: Progress,
): Promise<Check[]> {
  const checks = [await tracked(progress.start("Check integrity", 0, "checks"), () => checkIntegrity(path))];
  if (!checks[0]!.passed) return checks;
  const live = baseline && new Engine(baseline);
  const next = new Engine(await findSnapshot(path, folder, progress));
  try {
    for (const [name, check] of Object.entries({ size: checkSize, probes: checkProbes, gold: checkGold })) {
      const result = await tracked(progress.start(`Check ${name}`, 0, "checks"), () => check(next, live, settings));
      if (!result) continue;
      checks.push({ name, ...result });
      if (!result.passed) break;
    }
    return checks;
  } finally {
    await Promise.all([live?.close(), next.close()]);
  }
}

type Finding = Omit<Check, "name"> | undefined;

function finding(faults: readonly string[], otherwise: string): Finding {
  return { passed: faults.length === 0, detail: faults.join(" ") || otherwise };
}

function checkIntegrity(path: string): Check {
  const database = openDatabase(path);
  try {
    const verdict = database.pragma("integrity_check(1)", { simple: true }) as string;
    const detail = `The file is damaged (${verdict}). Delete the work folder, and check the disk.`;
    return { name: "integrity", ...finding(verdict === "ok" ? [] : [detail], "The file is whole.")! };
  } finally {
    database.close();
  }
}

function checkSize(next: Engine, live: Engine | undefined, { maxShrink }: RebuildSettings): Finding {
  if (!live) return undefined;
  const faults = live.snapshot.info.graphs.flatMap((before) => {
    const after = next.snapshot.info.graphs.find(({ name }) => name === before.name);
    return (["entities", "relations"] as const)
      .filter((measure) => (after?.[measure] ?? 0) < (1 - maxShrink) * before[measure])
      .map((measure) => `${before.name} would go from ${before[measure]} ${measure} to ${after?.[measure] ?? 0}.`);
  });
  return finding(faults, `No graph shrinks by more than ${Math.round(100 * maxShrink)}%.`);
}

/** A probe must link to the ids that it names. One that names none must keep a link in each graph where it has one. */
async function checkProbes(next: Engine, live: Engine | undefined, { probes }: RebuildSettings): Promise<Finding> {
  const linksOf = async (engine: Engine | undefined, text: string) =>
    (await engine?.annotate({ text }))?.annotations.flatMap(({ links }) => links) ?? [];
  const sample = { name: "A list of the live snapshot's labels", text: someLabels((live ?? next).snapshot), ids: [] };
  const faults: string[] = [];
  for (const { name, text, ids } of [sample, ...probes.map((probe, i) => ({ name: `Probe ${i + 1}`, ...probe }))]) {
    const links = await linksOf(next, text);
    const lost =
      ids.length > 0
        ? ids.filter((id) => !links.some((link) => link.id === id))
        : (await linksOf(live, text)).map(({ kg }) => kg).filter((kg) => !links.some((link) => link.kg === kg));
    if (lost.length > 0) faults.push(`${name} gets no link to ${[...new Set(lost)].join(", ")}.`);
  }
  return finding(faults, "Every probe text is answered.");
}

async function checkGold(next: Engine, live: Engine | undefined, settings: RebuildSettings): Promise<Finding> {
  if (!settings.gold || !live) return undefined;
  const ads = await readGold(settings.gold);
  const [before, after] = [await evaluateAds(ads, live, {}), await evaluateAds(ads, next, {})];
  const moves = Object.entries(before.graphs).map(([kg, score]) => {
    const [from, to] = [score?.f1 ?? 0, after.graphs[kg]?.f1 ?? 0];
    return { falls: from - to > settings.maxF1Drop, text: `On the gold file, ${kg}'s F1 goes from ${from} to ${to}.` };
  });
  const faults = moves.filter(({ falls }) => falls).map(({ text }) => text);
  return finding(faults, moves.map(({ text }) => text).join(" "));
}

function someLabels(snapshot: Snapshot): string {
  const graph = snapshot.info.graphs[0]!;
  const step = Math.ceil(graph.entities / SAMPLED_LABELS);
  const labels: string[] = [];
  for (const { number, label } of snapshot.entities(graph)) if ((number - graph.first) % step === 0) labels.push(label);
  return labels.join("\n");
}
