export interface Score {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
}

/** Hits, false alarms and misses, counted or weighed. */
export class Tally {
  hits = 0;
  alarms = 0;
  misses = 0;

  /** Pairs each prediction with the first gold item that is the same and still free. */
  match<Ours, Theirs>(ours: readonly Ours[], theirs: readonly Theirs[], same: (a: Ours, b: Theirs) => boolean): void {
    const free = [...theirs];
    for (const item of ours) {
      const at = free.findIndex((other) => same(item, other));
      if (at < 0) this.alarms++;
      else this.hits += free.splice(at, 1).length;
    }
    this.misses += free.length;
  }

  /** In percent, to one decimal. Null where neither side has anything. */
  score(): Score | null {
    const { hits, alarms, misses } = this;
    if (hits + alarms + misses === 0) return null;
    const percent = (part: number, whole: number) => (whole > 0 ? Math.round((1000 * part) / whole) / 10 : 0);
    return {
      precision: percent(hits, hits + alarms),
      recall: percent(hits, hits + misses),
      f1: percent(2 * hits, 2 * hits + alarms + misses),
    };
  }
}
