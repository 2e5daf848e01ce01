import { text as joinText } from "node:stream/consumers";
import { z } from "zod";
import { ApexError } from "../errors.js";
import { shippedCounts } from "../model/model-files.js";
import { type PruneResult, pruneGraph } from "../prune/prune-graph.js";
import type { EntityStore } from "../snapshot/entity-store.js";
import { readAds } from "../sources/ads.js";
import { readBytes } from "../sources/bytes.js";
import { decodeText } from "../sources/decode-text.js";
import { plainId } from "../sources/ids.js";
import { htmlToText } from "../text/html.js";
import { type AlignedPair, isBackground } from "./align-stage.js";
import { type BuildConfig, domainOf } from "./config.js";
import { fingerprint, stamps } from "./fingerprint.js";
import { contentOf } from "./imported.js";
import { tracked } from "./progress.js";
import type { Workshop } from "./workshop.js";

export type Pruned = PruneResult & { readonly key: string };

/** Chooses the part of the background graph to keep. */
export async function pruneStage(
  config: BuildConfig,
  stores: readonly EntityStore[],
  aligned: readonly AlignedPair[],
  workshop: Workshop,
): Promise<Pruned | undefined> {
  const { enabled, seedIdFiles, seedDocuments, watchIdFiles, ...settings } = config.prune;
  const store = stores.find(isBackground);
  if (!enabled || !store) return undefined;
  const { name } = store.info.graphs[0]!;
  const pairs = aligned.filter(({ object }) => object === name);
  const [seedIds, watchIds] = [await idsIn(seedIdFiles), await idsIn(watchIdFiles)];
  const knownIds = domainOf(config) === "jobs" ? shippedCounts().itemIds() : [];
  const inputs = [
    stores.map(contentOf),
    pairs.map(({ key }) => key),
    seedIds,
    watchIds,
    knownIds,
    stamps(seedDocuments),
  ];
  const key = fingerprint(workshop.release, settings, inputs);
  const result = await workshop.value("prune", key, () =>
    tracked(workshop.progress.start(`Prune ${name}`, 0, "steps"), (advance) =>
      pruneGraph({
        ...{ store, settings, seedIds, watchIds, knownIds },
        domains: stores.filter((other) => other !== store),
        alignments: pairs.flatMap(({ rows }) => rows),
        // Of two cosines for one entity, the later, which is the higher, stays.
        nearby: new Map(pairs.flatMap(({ nearby }) => nearby).sort((a, b) => a[1] - b[1])),
        seedTexts: textsIn(seedDocuments),
        embed: workshop.embedder.embed,
        onStep: () => advance(1),
      }),
    ),
  );
  for (const { problem, count, examples } of result.notes)
    workshop.warn(`Pruning: ${problem} (${count}): ${examples.join(", ")}.`);
  return { ...result, key };
}

/** The Q-ids or entity IRIs that start the lines of some files. Headers and further columns do no harm. */
async function idsIn(paths: readonly string[]): Promise<string[]> {
  const ids: string[][] = [];
  for (const path of paths) {
    const lines = (await joinText(decodeText(readBytes(path)))).split(/[\r\n]+/);
    const firsts = lines.map((line) => plainId(/[^\s,;|"]+/.exec(line)?.[0] ?? "").toUpperCase());
    ids.push(firsts.filter((id) => /^Q\d+$/.test(id)));
    if (ids.at(-1)!.length === 0)
      throw new ApexError("invalid-file", `${path}: no line starts with an id such as Q28865.`);
  }
  return ids.flat();
}

const seedDocument = z.object({ text: z.string(), format: z.string().nullish() });

async function* textsIn(paths: readonly string[]): AsyncGenerator<string> {
  for (const { path } of stamps(paths)) {
    for await (const { place, value, fault } of readAds(path)) {
      const { data } = seedDocument.safeParse(value);
      if (!data) throw new ApexError("invalid-file", `${place}: ${fault ?? 'it has no "text".'}`);
      yield data.format === "html" ? htmlToText(data.text).text : data.text;
    }
  }
}
