import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readLabels } from "../bench/alignment-data.js";
import type { Example } from "./fit-aligner-logit.js";

export interface Label {
  readonly objectIds: readonly string[];
  readonly match: Example["match"];
}

interface Ad {
  readonly mentions: readonly { esco: string | null; escoMatch: string | null; wikidata: string | null }[];
}

/**
 * By ESCO id: the model-labelled random concepts of data/alignment-train.tsv, and for other concepts the items that
 * go with them in the training ads. No concept of the development set is among them.
 */
export async function trainingLabels(path: (name: string) => string): Promise<Map<string, Label>> {
  const together = new Map<string, Map<string, number>>();
  for (const line of readFileSync(path("labelled-ads/train.jsonl"), "utf8").trim().split("\n")) {
    for (const { esco, escoMatch, wikidata } of (JSON.parse(line) as Ad).mentions) {
      if (!esco || !wikidata || escoMatch !== "same") continue;
      const counts = together.get(esco) ?? new Map<string, number>();
      together.set(esco, counts.set(wikidata, (counts.get(wikidata) ?? 0) + 1));
    }
  }
  const labels = new Map<string, Label>();
  for (const [esco, counts] of together) {
    const most = Math.max(...counts.values());
    labels.set(esco, { objectIds: [...counts.keys()].filter((id) => 3 * counts.get(id)! >= most), match: "same" });
  }
  for (const row of await readLabels(join(import.meta.dirname, "data/alignment-train.tsv")))
    labels.set(row.subjectId, row);
  for (const { subjectId } of await readLabels(path("labelled-ads/alignment-dev.tsv"))) labels.delete(subjectId);
  return labels;
}
