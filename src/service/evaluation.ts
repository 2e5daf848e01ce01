import { graphFilter } from "../annotate/graph-filter.js";
import { type AnnotateOptions, annotateRequest, parseRequest } from "../annotate/requests.js";
import { ApexError } from "../errors.js";
import { type Evaluation, evaluate, type Trial } from "../evaluate/evaluate.js";
import type { GoldAd } from "../evaluate/gold.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { Engine } from "./engine.js";

export type EvaluationOptions = Pick<AnnotateOptions, "mode" | "kgs" | "minScore" | "alignment">;

/** Following a hub's relations would connect everything. */
const MOST_NEIGHBOURS = 200;

/** Annotates labelled ads as any request would, and scores the result in each graph that the labels speak of. */
export async function evaluateAds(
  ads: readonly GoldAd[],
  engine: Engine,
  options: EvaluationOptions,
  onAd?: () => void,
): Promise<Evaluation> {
  const { snapshot } = engine;
  const wanted = snapshot.info.graphs.map(({ name }) => name).filter(graphFilter(snapshot.info, options.kgs));
  const kgs = wanted.filter((kg) => ads.some(({ mentions }) => mentions.some(({ links }) => links[kg])));
  if (kgs.length === 0) {
    const remedy = "Give a mention's id in a field named after its graph.";
    throw new ApexError("invalid-file", `No labelled mention has an id in ${wanted.join(" or ")}. ${remedy}`);
  }
  const trials: Trial[] = [];
  for (const ad of ads) {
    const request = parseRequest(annotateRequest, { ...options, kgs, text: ad.text, format: ad.format });
    trials.push({ ad, result: await engine.annotate(request) });
    onAd?.();
  }
  return evaluate(trials, kgs, relatedIn(snapshot));
}

/** Whether two entities are the same, related, or related to a third. */
function relatedIn(snapshot: Snapshot): (a: string, b: string) => boolean {
  const around = (id: string) => {
    const number = snapshot.numberOf(id);
    if (number === undefined) return [];
    return [
      number,
      ...snapshot.sameAs(number).map(({ entity }) => entity),
      ...snapshot.neighbours(number, MOST_NEIGHBOURS),
    ];
  };
  return (a, b) => {
    const near = new Set(around(a));
    return around(b).some((number) => near.has(number));
  };
}
