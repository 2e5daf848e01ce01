import type { EntityStore } from "../snapshot/entity-store.js";
import { labelIn } from "../snapshot/entity-text.js";
import type { SnapshotInfo } from "../snapshot/info.js";
import { primaryLanguage } from "../sources/concepts.js";
import type { Warning } from "./results.js";

/** How far a snapshot can read a language. */
export type Support = "network" | "names" | "none";

/** The language of the snapshot's labels, which short texts are taken to be in. */
export function usualLanguage({ graphs }: SnapshotInfo): string {
  return graphs[0]!.languages[0]!;
}

export function statedLanguage(tag: string | undefined): string | undefined {
  return tag && primaryLanguage(tag.replace("_", "-"));
}

/** The built-in network reads English only. A stock encoder is trusted with the language that the build chose it for. */
export function supportOf(language: string, info: SnapshotInfo, tuned: boolean): Support {
  if (!info.graphs.some(({ languages }) => languages.includes(language))) return "none";
  return language === (tuned ? "en" : usualLanguage(info)) ? "network" : "names";
}

export function warningsOf(language: string, support: Support): Warning[] | undefined {
  if (support === "network") return undefined;
  if (support === "names") {
    const message = `The network does not read "${language}", so only the graphs' names in that language were matched.`;
    return [{ code: "names-only", message }];
  }
  const languages = language === "en" ? language : `en,${language}`;
  const remedy = `Build one with --languages ${languages}, or state another language if this one is wrong.`;
  return [{ code: "unsupported-language", message: `This snapshot has no names in "${language}". ${remedy}` }];
}

/** An entity in a reply. A relation names it `object`. */
export type Labelled = { readonly kg?: string; label: string } & (
  | { readonly id: string }
  | { readonly object: string }
);

/** Rewrites labels in a language, where their entities have a preferred name in it. */
export function translate(items: readonly Labelled[], language: string, store: EntityStore): void {
  const graphs = store.info.graphs.filter(({ languages }) => languages.indexOf(language) > 0);
  if (graphs.length === 0) return;
  for (const item of items) {
    const graph = graphs.find(({ name }) => name === (item.kg ?? name));
    const number = graph && store.numberOf("id" in item ? item.id : item.object, graph);
    if (number) item.label = labelIn(store.entity(number), language);
  }
}
