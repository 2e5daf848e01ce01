import type { InferenceSession } from "onnxruntime-node";
import type { EntityKind } from "../graph/profile.js";
import type { Counts } from "../model/counts.js";
import { VectorTable } from "../model/vector-table.js";
import type { GraphInfo } from "../snapshot/info.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { RankingOptions } from "./requests.js";

export interface Near {
  readonly entity: number;
  readonly cosine: number;
}

/** The prototype's nudge towards the entities that ads use, in cosine per logarithm of ads. */
const PRIOR_WEIGHT = 0.02;

/**
 * The part of a graph that is searched by meaning, and how the model's counts map onto it.
 * That is all of a domain graph, and of a background graph the items that ads are known to use.
 */
export class GraphIndex {
  /** The share of the training ads' links that this graph could take. A small graph must doubt more. */
  readonly coverage: number;
  readonly #table: VectorTable;
  readonly #numbers: Uint32Array;
  readonly #kinds: readonly (EntityKind | null)[];
  readonly #priors: Float32Array;
  readonly #priorsByKind: { occupation?: Float32Array; skill?: Float32Array } = {};
  readonly #countedOf = new Map<number, number>();
  readonly #entityOf = new Map<number, number>();

  constructor(
    snapshot: Snapshot,
    readonly graph: GraphInfo,
    counts: Counts,
    search: InferenceSession,
  ) {
    const isDomain = graph.role === "domain";
    const rows = snapshot.vectors(graph, isDomain ? undefined : counts.itemIds());
    const byId = new Map(rows.map(({ id, entity }) => [id, entity]));
    const byLabel = new Map(rows.map(({ label, entity }) => [label.toLowerCase(), entity]));
    let [covered, total] = [0, 0];
    for (const [counted, [id, ads, label]] of counts.entities.entries()) {
      if (counts.isConcept(counted) !== isDomain) continue;
      total += ads;
      const entity = byId.get(id) ?? (label ? byLabel.get(label.toLowerCase()) : undefined);
      if (entity === undefined || this.#countedOf.has(entity)) continue;
      covered += ads;
      this.#countedOf.set(entity, counted);
      this.#entityOf.set(counted, entity);
    }
    this.coverage = covered / Math.max(1, total);
    this.#table = new VectorTable(
      search,
      rows.map(({ vector }) => vector),
    );
    this.#numbers = Uint32Array.from(rows, ({ entity }) => entity);
    this.#kinds = rows.map(({ kind }) => kind);
    this.#priors = Float32Array.from(
      rows,
      ({ entity }) => PRIOR_WEIGHT * Math.log1p(counts.ads(this.countedOf(entity))),
    );
  }

  holds(entity: number): boolean {
    return entity >= this.graph.first && entity <= this.graph.last;
  }

  /** An entity's place in the model's counts. */
  countedOf(entity: number): number | undefined {
    return this.#countedOf.get(entity);
  }

  entityOf(counted: number): number | undefined {
    return this.#entityOf.get(counted);
  }

  async nearest(vectors: readonly Float32Array[], count: number, kind?: RankingOptions["kind"]): Promise<Near[][]> {
    const bias = kind ? this.#priorsOf(kind) : this.#priors;
    const found = await this.#table.nearest(vectors, count, bias);
    return found.map((row) =>
      row.map(({ column, score }) => ({ entity: this.#numbers[column]!, cosine: score - bias[column]! })),
    );
  }

  #priorsOf(kind: NonNullable<RankingOptions["kind"]>): Float32Array {
    this.#priorsByKind[kind] ??= this.#priors.map((prior, i) => (isOfKind(this.#kinds[i]!, kind) ? prior : -Infinity));
    return this.#priorsByKind[kind];
  }
}

/** An entity whose source gave no kind may be either. */
export function isOfKind(kind: EntityKind | null, wanted: RankingOptions["kind"]): boolean {
  return !wanted || !kind || (kind === "occupation") === (wanted === "occupation");
}
