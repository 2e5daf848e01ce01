import { z } from "zod";

export const alignSettings = z.strictObject({
  /** `jaccard` is APEx's baseline: shared words and popularity, with no network and no calibration. */
  method: z.enum(["linker", "jaccard"]).default("linker"),
  /** The most predictions for one concept. APEx keeps 4. */
  predictions: z.int().min(1).max(10).default(4),
  /** The confidence from which a first prediction is kept as `sameAs`. By default: likelier right than wrong. */
  keepAbove: z.number().min(0).max(1).default(0.5),
  /** The most entities of a background graph to encode as candidates: about a minute of one core. */
  shortlist: z.int().min(1).default(45_000),
});

export type AlignSettings = z.output<typeof alignSettings>;
