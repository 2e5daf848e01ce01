import { z } from "zod";
import { JOB_STATES, type JobRow } from "../../state/job-rows.js";
import { counts } from "../counts.js";
import { manifest } from "../manifest.js";
import type { JobSettings } from "./settings.js";

export const HOUR_MS = 3_600_000;

export const jobStatus = z.object({
  id: z.string().describe("Whoever knows it can read and erase the job."),
  state: z.enum(JOB_STATES),
  ads: z.int(),
  ...counts.shape,
  notice: z.string().optional().describe("What a running job is waiting for."),
  error: z.string().optional().describe("Why the whole job failed."),
  createdAt: z.iso.datetime(),
  finishedAt: z.iso.datetime().optional(),
  expiresAt: z.iso.datetime().optional().describe("When the job and its results are erased."),
  manifest,
});
export type JobStatus = z.infer<typeof jobStatus>;

export function statusOf(row: JobRow, { keepHours }: JobSettings, notice: string | undefined): JobStatus {
  const { id, state, error, createdAt, finishedAt } = row;
  const fixed = manifest.parse(JSON.parse(row.manifest));
  return {
    ...{ id, state, ads: fixed.inputs[0]!.ads!, ...counts.parse(row) },
    ...(error && { error }),
    ...(notice && !finishedAt && { notice }),
    createdAt,
    ...(finishedAt && { finishedAt, expiresAt: new Date(Date.parse(finishedAt) + keepHours * HOUR_MS).toISOString() }),
    manifest: fixed,
  };
}
