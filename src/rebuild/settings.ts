import { Cron } from "croner";
import { z } from "zod";
import { messageOf } from "../errors.js";
import { plainId } from "../sources/ids.js";

/** The live snapshot and two to go back to. */
const DEFAULT_KEPT = 3;
/** A release retires a few concepts in a hundred, while a cut-off file or a failed download loses far more. */
const DEFAULT_MAX_SHRINK = 0.2;
/** In points. A gold file of a few hundred mentions moves by one when a handful of links change. */
const DEFAULT_MAX_F1_DROP = 2;

const probe = z.preprocess(
  (value) => (typeof value === "string" ? { text: value } : value),
  z.strictObject({ text: z.string().min(1), ids: z.array(z.coerce.string().transform(plainId)).default([]) }),
);

/** The config's `serve.rebuild` key, which docs/rebuilds.md describes. */
export const rebuildSettings = z
  .strictObject({
    cron: z.string().optional(),
    timezone: z.string().optional(),
    keep: z.int().min(1).default(DEFAULT_KEPT),
    maxShrink: z.number().min(0).max(1).default(DEFAULT_MAX_SHRINK),
    probes: z.array(probe).default([]),
    /** Relative to the config file. */
    gold: z.string().min(1).optional(),
    maxF1Drop: z.number().min(0).max(100).default(DEFAULT_MAX_F1_DROP),
  })
  .superRefine(({ cron, timezone }, context) => {
    const fault = cron === undefined ? undefined : scheduleFault(cron, timezone);
    const example = 'Write it as in "0 3 * * 0", with a timezone such as Europe/Paris';
    if (fault) context.addIssue({ code: "custom", path: ["cron"], message: `${fault}. ${example}` });
  });
export type RebuildSettings = z.output<typeof rebuildSettings>;

function scheduleFault(cron: string, timezone: string | undefined): string | undefined {
  try {
    // Without a function to call, nothing is scheduled.
    return new Cron(cron, { timezone }).nextRun() ? undefined : "it names no time to come";
  } catch (error) {
    return messageOf(error).replace(/^Cron\w+: |\.$/g, "");
  }
}
