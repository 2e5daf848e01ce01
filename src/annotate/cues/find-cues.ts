import type { Span } from "../../text/span.js";
import type { Need } from "./labels.js";
import { CUES, type Reach } from "./need-words.js";
import { finder } from "./pattern.js";

export interface Cue extends Span {
  readonly need: Need;
  readonly reach: Reach;
}

// Kept apart, since V8 stops optimising a pattern at 20 kB of source: as one they ran 25 times slower.
const FINDERS = CUES.map(([need, reach, phrases]) => ({ need, reach, pattern: finder(phrases, "gi") }));

/** Whether a text has a cue, or one of the look-alikes that the rules know. */
export function hasCue(text: string): boolean {
  return FINDERS.some(({ pattern }) => text.search(pattern) >= 0);
}

/** A text's cues in order, without look-alikes. Of two that overlap, the one that starts first holds. */
export function findCues(text: string): Cue[] {
  const next = ({ need, reach, pattern }: (typeof FINDERS)[number], from: number): Cue | undefined => {
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    return match ? { start: match.index, end: pattern.lastIndex, need, reach } : undefined;
  };
  const cues: Cue[] = [];
  let pending = FINDERS.map((entry) => next(entry, 0));
  for (;;) {
    const first = pending.reduce((a, b) => (b && (!a || b.start < a.start) ? b : a));
    if (!first) return cues;
    if (first.reach !== "nowhere") cues.push(first);
    pending = pending.map((cue, index) => (cue && cue.start < first.end ? next(FINDERS[index]!, first.end) : cue));
  }
}
