import type { StoreInfo } from "../snapshot/info.js";
import { graphFilter } from "./graph-filter.js";
import { isOfKind } from "./graph-index.js";
import type { Meant } from "./overlay.js";
import type { RankingOptions } from "./requests.js";

/** What a ranking may hold. */
export interface Ranking {
  readonly kind: RankingOptions["kind"];
  readonly limit: number;
  isWanted(entity: Pick<Meant, "kg" | "kind">): boolean;
}

const DEFAULT_LIMIT = 10;

/** A background graph's entities have no kind, so with a kind they must be asked for by name. */
export function rankingOf({ kind, kgs, limit = DEFAULT_LIMIT }: RankingOptions, info: StoreInfo): Ranking {
  const isAsked = graphFilter(info, kgs);
  const unsorted = kind && !kgs ? info.graphs.filter(({ role }) => role === "background").map(({ name }) => name) : [];
  return {
    kind,
    limit,
    isWanted: (entity) => isAsked(entity.kg) && !unsorted.includes(entity.kg) && isOfKind(entity.kind, kind),
  };
}
