/** The start of a text is enough, and keeps the cost the same for any length. */
const SAMPLE_LENGTH = 3000;
/** About seven words. Detectors are often wrong on less. */
const LEAST_LETTERS = 40;
/** Titles and lists of names have mostly capitals or commas. Even German prose has more than this in lower case. */
const LEAST_LOWER_CASE_SHARE = 0.3;
const MOST_COMMAS_A_WORD = 0.4;
/** The first are common in English ads and in no other language. Each of the second is a word of some other too. */
const PLAINLY_ENGLISH =
  /^(?:the|and|with|you|your|our|that|this|from|have|must|should|experience|years|degree|work|required|related)$/i;
const ALSO_ENGLISH = /^(?:of|to|or|for|at|by|on|as|are|be|will)$/i;
const LEAST_PLAIN_SHARE = 0.04;
const LEAST_ENGLISH_SHARE = 0.08;
/** How far the detector's score must be above the usual language's. Chosen on the training ads' lists of tools. */
const LEAST_LEAD = 0.08;

/** The language of a text, or the usual one where the text is too short or too unlike prose to tell. */
export async function detectLanguage(text: string, usual: string): Promise<string> {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const words = sample.match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  const shareOf = (pattern: RegExp) => words.filter((word) => pattern.test(word)).length / words.length;
  if (words.join("").length < LEAST_LETTERS) return usual;
  // Most ads end here, so most threads never load the detector's tables.
  if (
    shareOf(PLAINLY_ENGLISH) >= LEAST_PLAIN_SHARE &&
    shareOf(PLAINLY_ENGLISH) + shareOf(ALSO_ENGLISH) >= LEAST_ENGLISH_SHARE
  )
    return "en";
  const isList = sample.split(",").length > MOST_COMMAS_A_WORD * words.length + 1;
  const isShouted = shareOf(/\p{Ll}/u) === 0;
  if (isList || (!isShouted && shareOf(/^\P{Lu}/u) < LEAST_LOWER_CASE_SHARE)) return usual;
  const { eld } = await import("eld/extrasmall");
  const result = eld.detect(words.join(" "));
  const scores = result.getScores();
  return result.isReliable() && scores[result.language]! - (scores[usual] ?? 0) >= LEAST_LEAD ? result.language : usual;
}
