import { z } from "zod";

/** The config file's `serve.jobs`. docs/bulk.md documents every setting. */
export const jobSettings = z.strictObject({
  /** Of one job's ads, unpacked: some 300,000 plain ads, and what a slow link sends in the five minutes it has. */
  maxBytes: z
    .int()
    .min(1)
    .default(2 ** 30),
  /** Tiny lines must not turn an upload into results that are a hundred times its size. */
  maxAds: z.int().min(1).default(1_000_000),
  /** Jobs that are arriving, queued or running. */
  maxWaiting: z.int().min(1).default(32),
  /** Over a long weekend. */
  keepHours: z.number().positive().max(1e5).default(96),
});
export type JobSettings = z.output<typeof jobSettings>;
