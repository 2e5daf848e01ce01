import type { Adjacency } from "../graph/adjacency.js";
import type { EntityStore } from "../snapshot/entity-store.js";
import { type Shape, shapeOf } from "./shape.js";

export type StepName =
  | "listed ids"
  | "known items"
  | "alignment"
  | "documents"
  | "type enrichment"
  | "PageRank"
  | "resemblance"
  | "held-out items"
  | "communities";

/** The kept entities after a step. */
export interface StepReport extends Shape {
  readonly name: StepName;
  readonly size: number;
  /** Negative where communities were excluded. */
  readonly added: number;
  /** The share of the watched entities that is kept, or null if none is watched. */
  readonly recall: number | null;
  readonly seconds: number;
}

/** The kept entities as the steps add to them, never beyond the target size, with a report of each step. */
export class Growth {
  readonly kept = new Set<number>();
  readonly steps: StepReport[] = [];
  readonly #watched: readonly number[];
  /** Entities whose places are reserved, and which no step has found by itself. */
  readonly #withheld: Set<number>;

  constructor(
    readonly store: EntityStore,
    readonly graph: Adjacency,
    readonly targetSize: number,
    watch: { readonly entities: readonly number[]; readonly withheld: boolean },
    readonly onStep?: (name: StepName) => void,
  ) {
    this.#watched = watch.entities;
    this.#withheld = new Set(watch.withheld ? watch.entities : []);
  }

  get room(): number {
    return this.targetSize - this.kept.size - this.#withheld.size;
  }

  /** Adds entities in their order while there is room. */
  add(entities: Iterable<number>): void {
    for (const entity of entities) {
      if (this.room <= 0) return;
      this.#withheld.delete(entity);
      this.kept.add(entity);
    }
  }

  async step(name: StepName, work: () => void | Promise<void>): Promise<void> {
    const report = this.#begin(name);
    await work();
    report();
  }

  /** A step that adds seeds, and is left out of the report if there are none of its kind. */
  async seed(name: StepName, find: () => number[] | Promise<number[]>): Promise<number[]> {
    const report = this.#begin(name);
    const seeds = await find();
    this.add(seeds);
    if (seeds.length > 0) report();
    return seeds;
  }

  /** The last addition: the withheld entities, which do not count towards recall. */
  async restore(): Promise<void> {
    if (this.#withheld.size === 0) return;
    await this.step("held-out items", () => {
      for (const entity of this.#withheld) this.kept.add(entity);
    });
  }

  #begin(name: StepName): () => void {
    this.onStep?.(name);
    const { kept } = this;
    const [start, before] = [performance.now(), kept.size];
    return () => {
      const seconds = (performance.now() - start) / 1000;
      const found = this.#watched.filter((entity) => kept.has(entity) && !this.#withheld.has(entity)).length;
      const recall = this.#watched.length > 0 ? found / this.#watched.length : null;
      const shape = shapeOf(this.store, this.graph, kept);
      this.steps.push({ name, size: kept.size, added: kept.size - before, recall, ...shape, seconds });
    };
  }
}
