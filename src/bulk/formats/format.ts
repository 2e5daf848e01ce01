import type { AnnotateResult } from "../../annotate/results.js";
import type { Ad, Fault, Outcome } from "../ad.js";

/** A way to write results. No ad's part depends on another's, so a run streams and resumes in any format. */
export interface Format {
  readonly head: string;
  part(ad: Ad, outcome: Outcome): string;
  readonly tail: string;
}

export const JSON_LINES: Format = { head: "", part: (_, { json }) => `${json}\n`, tail: "" };

type Reported = { result: AnnotateResult; problem?: undefined } | { result?: undefined; problem: string };

/** An outcome as data: the answer, or else what went wrong and on which line. */
export function reported({ line }: Ad, { json, failed }: Outcome): Reported {
  if (!failed) return { result: JSON.parse(json) as AnnotateResult };
  const { error } = JSON.parse(json) as { error: Fault };
  return { problem: line === undefined ? error.message : `Line ${line}: ${error.message}` };
}
