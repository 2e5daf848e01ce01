import type { OverlayContent } from "../../annotate/overlay.js";
import type { RunOptions } from "../ad.js";
import type { Versions } from "../manifest.js";

/**
 * How servers and workers meet. A server announces each run and gives it a BullMQ queue of its own. A worker joins only
 * the queues whose snapshot and model it has, so one that lacks them never holds work up. All that is in Redis can be
 * made again from the server's disk.
 */
export const PREFIX = "apex";

/** The set of the ids of runs that may have a queue. */
export const RUNS_KEY = `${PREFIX}:runs`;

/** Each of these expires unless its writer renews it, so the dead leave nothing standing. */
export function keysOf(run: string) {
  const key = `${RUNS_KEY}:${run}`;
  return { announcement: key, taken: `${key}:taken`, refusal: `${key}:refusal` };
}

export interface Announcement {
  readonly versions: Versions;
  readonly options: RunOptions;
  readonly overlay: OverlayContent;
}

export interface Timing {
  /** How often a server looks for results, and a worker for runs. */
  readonly pollMs: number;
  /** How long a silent server's run, or a silent worker's batch, stays its own. */
  readonly leaseMs: number;
  /** How long a job waits for an able worker while others refuse it. */
  readonly patienceMs: number;
}

/** A lease outlasts any pause of a process whose event loop does no inference. A minute covers a worker's restart. */
export const TIMING: Timing = { pollMs: 100, leaseMs: 10_000, patienceMs: 60_000 };
