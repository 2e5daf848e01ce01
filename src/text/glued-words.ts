import { nameKey } from "./name-key.js";
import type { Span } from "./span.js";
import { isStopWord } from "./stop-words.js";

/** Where a capital starts a word inside a run of letters: "Excel|You", "SQL|Experience". */
const SEAM = /(?<=\p{Ll}|[\p{Lu}\p{N}+#]{2})(?=\p{Lu}\p{Ll})/gu;
const LEFT = /[\p{L}\p{N}+#]*$/u;
const RIGHT = /^[\p{L}\p{N}+#]*/u;
const LONGEST_WORD = 40;
/** Besides function words, these start the lines of an ad, and end no product's name. */
const LINE_START =
  /^(?:Ability|Able|Experienced?|Knowledge|Excellent|Strong|Good|Proven|Solid|Fluent|Familiar(?:ity)?|Proficien(?:t|cy)|Understanding|Minimum|Responsib\p{Ll}+|Requirements|Qualifications|Please|Candidates|Applicants)$/u;
/** Names such as jQuery and openSUSE start with fewer small letters than this. */
const PLAIN_WORD = /^\p{Ll}{5,}$/u;

/**
 * Cuts sentences where a scraper dropped the break between two lines. A run that is a name, such as JavaScript, stays
 * whole, and so does one that may be an unknown name, such as FileSite.
 */
export function splitGlued(text: string, sentences: readonly Span[], isName: (key: string) => boolean): Span[] {
  return sentences.flatMap((sentence) => {
    const words = text.slice(sentence.start, sentence.end);
    const cuts = [0];
    for (const { index } of words.matchAll(SEAM)) {
      const left = LEFT.exec(words.slice(Math.max(cuts.at(-1)!, index - LONGEST_WORD), index))![0];
      const right = RIGHT.exec(words.slice(index, index + LONGEST_WORD))![0];
      if (left.length + right.length < LONGEST_WORD && areApart(left, right, isName)) cuts.push(index);
    }
    return cuts.map((cut, i) => ({ start: sentence.start + cut, end: sentence.start + (cuts[i + 1] ?? words.length) }));
  });
}

function areApart(left: string, right: string, isName: (key: string) => boolean): boolean {
  if (isName(nameKey(left + right))) return false;
  const [before, after] = [nameKey(left), nameKey(right)];
  if (PLAIN_WORD.test(left) || LINE_START.test(right)) return true;
  // "LinkedIn" and "GoTo" end in function words too, but "Linked" names nothing.
  return left.length > 2 && isName(before) && (isStopWord(after) || (right.length > 2 && isName(after)));
}
