import { overlaps, type Span } from "../../text/span.js";
import { hasCue } from "./find-cues.js";
import { NEEDS, type Need } from "./labels.js";
import { JUDGING } from "./need-words.js";
import { type OutlinedSentence, partAt } from "./outline.js";
import { cueScopes, type Scope, shifted, underUnknownNegation } from "./scopes.js";

/** A long sentence is read in steps, each with this much on either side, which keeps the time linear. */
const STEP_CHARS = 400;

/**
 * The network decides only where the rules know none of the wording, and it is this sure. On ads that it never saw,
 * it was more often wrong than right at lower chances of "preferred", and look-alikes of negation reach 0.97.
 */
const SURE_OF_PREFERRED = 0.95;
const SURE_OF_NEGATED = 0.99;

/** A clause's cue decides a mention's need, else the heading above it, else the network if it is sure. */
export function needDecider(text: string, sentences: readonly OutlinedSentence[]) {
  const scopesByStep = new Map<number, readonly Scope[]>();

  return (mention: Span, index: number, chances: ArrayLike<number>): Need => {
    const sentence = sentences[index]!;
    const part = partAt(sentence, mention);
    const step = mention.start - ((mention.start - part.start) % STEP_CHARS);
    const start = Math.max(part.start, step - STEP_CHARS);
    const end = Math.min(part.end, step + 2 * STEP_CHARS);
    const words = text.slice(start, end);
    if (!scopesByStep.has(step)) {
      const reply = end === sentence.end ? replyTo(text, sentence, sentences[index + 1]) : undefined;
      scopesByStep.set(step, shifted(cueScopes(words, reply), start));
    }
    const scope = scopesByStep.get(step)!.find((candidate) => overlaps(candidate, mention));
    if (scope || part.need !== "stated") return scope?.need ?? part.need;

    const chanceOf = (need: Need) => chances[NEEDS.indexOf(need)] ?? 0;
    if (chanceOf("negated") > SURE_OF_NEGATED && underUnknownNegation(words, mention.start - start)) return "negated";
    if (chanceOf("preferred") <= SURE_OF_PREFERRED || !JUDGING.test(words)) return "stated";
    // A known cue anywhere in the network's window is what it has seen, and has let leak.
    return hasCue(text.slice(Math.max(0, mention.start - STEP_CHARS), mention.start + STEP_CHARS))
      ? "stated"
      : "preferred";
  };
}

/** The next sentence, if it may speak of this one. */
function replyTo(text: string, sentence: OutlinedSentence, next: OutlinedSentence | undefined): string | undefined {
  if (!next || next.end - next.start > STEP_CHARS) return undefined;
  const answers = text[sentence.end - 1] === "?" || !(sentence.endsLine || next.heading);
  return answers ? text.slice(next.start, next.end) : undefined;
}
