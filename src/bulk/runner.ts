import type { Pinned } from "../service/service.js";
import type { Ad, Outcome, RunOptions } from "./ad.js";
import { annotateAd } from "./annotate-ad.js";

/** Where a job's ads are annotated. It keeps nothing that matters: the job's files on the server are the record. */
export interface Runner {
  begin(pinned: Pinned, options: RunOptions): Run;
  /** No run may be under way. */
  close(): Promise<void>;
}

export interface Run {
  /** How many batches to keep under way. */
  readonly width: number;
  /** Why nothing moves, if that is so. */
  readonly notice?: string;
  /** An outcome for each ad, in order. It rejects with an `ApexError` if the run can never succeed. */
  annotate(batch: readonly Ad[]): Promise<Outcome[]>;
  /** Rejects the batches under way and those to come, and forgets their ads. It may be called again. */
  end(): Promise<void>;
}

/** Works in this process's pool, whenever no request needs it. */
export const LOCAL_RUNNER = {
  begin(pinned, options): Run {
    const stop = new AbortController();
    return {
      width: pinned.concurrency,
      async annotate(batch) {
        stop.signal.throwIfAborted();
        return Promise.all(batch.map((ad) => annotateAd(ad, pinned, options, stop.signal)));
      },
      end: async () => stop.abort(),
    };
  },
  async close() {},
} satisfies Runner;

/** About a second's work for a thread: enough to hide a trip through Redis, and little to lose in a crash. */
const BATCH_CHARACTERS = 1 << 15;
const BATCH_ADS = 32;

export async function* batchesOf(ads: AsyncIterable<Ad>): AsyncGenerator<Ad[]> {
  let batch: Ad[] = [];
  let characters = 0;
  for await (const ad of ads) {
    batch.push(ad);
    characters += ad.content?.text.length ?? 0;
    if (batch.length < BATCH_ADS && characters < BATCH_CHARACTERS) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
