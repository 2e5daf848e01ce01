import { z } from "zod";
import type { State } from "./database.js";

export const OUTCOMES = ["published", "unchanged", "refused", "failed", "killed"] as const;
export type Outcome = (typeof OUTCOMES)[number];

const check = z.object({ name: z.string(), passed: z.boolean(), detail: z.string() });
export type Check = z.infer<typeof check>;

export const rebuildRecord = z.object({
  id: z.string(),
  trigger: z.enum(["schedule", "request"]),
  status: z.enum(["running", ...OUTCOMES]).describe("Only `published` changes the live snapshot."),
  startedAt: z.iso.datetime(),
  endedAt: z.iso.datetime().optional(),
  pid: z.int().optional().describe("The build's process, while it runs."),
  progress: z
    .object({ task: z.string(), done: z.number(), total: z.number().describe("0 where unknown."), unit: z.string() })
    .optional()
    .describe("While it runs."),
  message: z.string().optional().describe("The latest news, and at the end the cause of a failure."),
  snapshot: z.string().optional().describe("The id of what was built."),
  checks: z.array(check).optional(),
  warnings: z.array(z.string()).optional(),
});
export type RebuildRecord = z.infer<typeof rebuildRecord>;

/** Over half a year of nightly rebuilds. */
export const REMEMBERED_REBUILDS = 200;

/** The newest first. */
export function storedRebuilds(state: State): RebuildRecord[] {
  const rows = state.prepare<[], string>("SELECT json FROM rebuilds ORDER BY rowid DESC").pluck().all();
  return rows.map((json) => JSON.parse(json) as RebuildRecord);
}

export function storeRebuild(state: State, record: RebuildRecord): void {
  state.transaction(() => {
    state
      .prepare("INSERT INTO rebuilds VALUES (?, ?) ON CONFLICT DO UPDATE SET json = excluded.json")
      .run(record.id, JSON.stringify(record));
    state.prepare("DELETE FROM rebuilds WHERE rowid <= (SELECT max(rowid) FROM rebuilds) - ?").run(REMEMBERED_REBUILDS);
  })();
}
