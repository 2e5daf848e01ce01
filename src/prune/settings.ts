import { z } from "zod";

const count = z.number().int().positive();
const share = z.number().min(0).max(1);
const enabled = z.boolean().default(true);

/** How the background graph is pruned. scripts/bench/prune.ts repeats the grid search that gave the defaults. */
export const pruneSettings = z.strictObject({
  targetSize: count.default(60_000).describe("The most entities to keep"),
  seeds: z
    .strictObject({
      alignmentRanks: z.number().int().min(0).default(2).describe("How many of each concept's predictions are seeds"),
      known: enabled.describe("Whether the items that the model was trained on are seeds"),
      leastMentions: count.default(1).describe("How often the seed documents must name an entity"),
      heldOutShare: z
        .number()
        .min(0)
        .max(0.5)
        .default(0.1)
        .describe("The known items that are added last, to measure recall on"),
    })
    .prefault({}),
  enrich: z
    .strictObject({
      enabled,
      types: count.default(25).describe("How many types to add all children of"),
      leastChildren: count.default(100),
      mostChildren: count.default(10_000),
      leastSeedShare: share.default(0.3).describe("The share of a type's children that must be seeds"),
    })
    .refine(({ leastChildren, mostChildren }) => leastChildren <= mostChildren, "leastChildren exceeds mostChildren")
    .prefault({}),
  pageRank: z
    .strictObject({
      enabled,
      alpha: z.number().min(0.01).max(1).default(0.5).describe("The lazy walk's teleport probability"),
      share: share.default(0.05).describe("The part of the room left to fill. All of it when `resemble` is off"),
      rhoPerSeed: z
        .number()
        .positive()
        .optional()
        .describe("A fixed rho times the number of seeds, in place of `share`"),
    })
    .prefault({}),
  resemble: z
    .strictObject({
      enabled,
      shortlist: z.number().min(1).max(10).default(2).describe("How many entities to encode for each place left"),
      vectorWeight: z.number().min(0).default(1).describe("The weight of an entity's vector against its wording"),
    })
    .prefault({}),
  communities: z
    .strictObject({
      enabled,
      resolution: z.number().positive().default(3).describe("Louvain's resolution. Higher gives smaller communities"),
      leastSize: count.default(10).describe("Smaller groups are not named"),
      exclude: z.array(z.string().trim().min(1)).default([]).describe("Communities to drop, by a member's id or label"),
    })
    .refine(({ enabled, exclude }) => enabled || exclude.length === 0, "exclude needs communities to be enabled")
    .prefault({}),
});

export type PruneSettings = z.output<typeof pruneSettings>;
