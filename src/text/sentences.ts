import type { Span } from "./span.js";

const LINE = /[^\n\r\v\f\u0085\u2028\u2029]+/g;

/** With Word's bullets, which come out as § or in the private use area, and "•" as it looks when read in the wrong encoding. */
const BULLET =
  /[•‣⁃∙▪▫■□●○◦◆◇❖►▶▸➢➣➤➔➡☞✓✔✅☑⌲🔹🔸\u0095\uf076\uf0a7\uf0b7\uf0d8\uf0fc]|â€¢|(?<!\S)[§Ø](?= \p{Lu})|(?<!\S)·|·(?!\S)/u
    .source;
const MARK = new RegExp(`(?<bullet>${BULLET})|(?<stop>[.!?…;。！？]+["'”’]?)|[()]`, "gu");

/** How far the rules look to either side of a mark: more than any abbreviation with the word before it. */
const CONTEXT_CHARS = 24;
/** A bracket that has been open for longer was probably never closed. */
const LONGEST_BRACKET_CHARS = 120;

const CONTENT = /[\p{L}\p{N}]/u;
const LIST_NUMBER = /^[^\p{L}\p{N}]*(?:\d{1,2}(?:\.\d{1,2})*|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})$/u;
const NEVER_LAST = /(?<![\p{L}.])(?:e\.? ?g|i\.? ?e|vs|viz|cf|incl|excl|esp|approx|mrs?|dr|prof)$/iu;
const SELDOM_LAST = [
  /(?<!\p{L})(?:[Ii]nc|[Ll]td|Co|Corp|[Dd]ept|St|Ms|[SJ]n?r|Asst|Assoc|[Tt]el|[Ee]xt|[Rr]ef|[Mm]in|[Mm]ax|[Ee]xp|Dip|Hons)$/u,
  /(?<![\p{L}\p{N}.])(?:(?:\p{L}\.)+\p{L}|(?:[BM]|Ph|LL|Ed)\. ?(?:S[cC]|Ed|Eng|Tech|Com|Phil|Pharm|[ABDM])|[BM]Sc)$/u,
  // An initial, though not a programming language of one letter.
  /\p{Lu}\p{Ll}*\.? [ABD-QS-Z]$/u,
];
const BEFORE_NUMBER = /(?<!\p{L})(?:nos?|nr|ca|rs|art|fig|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$/iu;
/** Names with a stray space in them: "ASP. NET", "B. Sc", "H. R. policy". A line feed stands for the full stop. */
const SPACED_NAME = /\n NET\b|\b(?:ASP|VB|ADO)\n Net\b|\b(?:[BM]|Ph)\n (?:Sc|Ed|Eng|Com|D)\b|\b[A-Z]\n [A-Z]\./;
/** Words that start a sentence, and neither go on with a name nor follow an abbreviation. */
const OPENER =
  /^\s*(?:You|Your|We|Our|The|This|These|They|It|If|As|An?(?= \p{Ll})|Must|Please|Experience|Knowledge|Ability|Excellent|Strong|Good|Candidates|Applicants)(?![\p{L}\p{N}])/u;
/** A word in lower case goes on with the sentence, unless it is a name like iOS. */
const GOES_ON = /^\s*(?:[,;:)]|["'“‘(]?\p{Ll}(?!\p{Lu}))/u;
const ITEM = /^\s+[\p{Lu}\p{N}]/u;

/**
 * Sentences and list items, trimmed, in order. None crosses a line break.
 * Like the network's training data, it also cuts at a semicolon before a capital, and a bullet stays with its item.
 */
export function splitSentences(text: string): Span[] {
  const sentences: Span[] = [];
  for (const { 0: line, index: origin } of text.matchAll(LINE)) {
    let from = 0;
    for (const to of cuts(line)) {
      const piece = line.slice(from, to);
      const start = origin + to - piece.trimStart().length;
      const end = origin + from + piece.trimEnd().length;
      if (start < end) sentences.push({ start, end });
      from = to;
    }
  }
  return sentences;
}

function cuts(line: string): number[] {
  const places: number[] = [];
  let start = 0;
  let previousMarkEnd = 0;
  let hasContent = false;
  let bracketAt = -Infinity;
  for (const { 0: mark, index, groups } of line.matchAll(MARK)) {
    hasContent ||= CONTENT.test(line.slice(previousMarkEnd, index));
    previousMarkEnd = index + mark.length;
    if (mark === "(") bracketAt = index;
    if (mark === ")") bracketAt = -Infinity;
    if (!hasContent) continue;

    if (groups!.bullet) start = index;
    else if (groups!.stop || (mark === ")" && /[.!?]/.test(line[index - 1]!))) {
      const before = line.slice(Math.max(start, index - CONTEXT_CHARS), index);
      const after = line.slice(previousMarkEnd, previousMarkEnd + CONTEXT_CHARS);
      if (mark === ";" && index - bracketAt < LONGEST_BRACKET_CHARS) continue;
      if (!endsSentence(before, mark, after)) continue;
      start = previousMarkEnd;
    } else continue;
    places.push(start);
    hasContent = false;
  }
  // A closing emoji or bullet is no sentence.
  if (!CONTENT.test(line.slice(start))) places.pop();
  return [...places, line.length];
}

function endsSentence(before: string, mark: string, after: string): boolean {
  if (/^[。！？]/.test(mark)) return true;
  if (mark === ";") return ITEM.test(after);
  if (GOES_ON.test(after)) return false;
  if (mark === ")") return OPENER.test(after);
  // Scrapers drop the space after a full stop, but so do names such as System.Linq.
  if (!/^\s/.test(after) && !OPENER.test(after)) return false;
  if (mark !== ".") return true;
  if (LIST_NUMBER.test(before) || NEVER_LAST.test(before) || SPACED_NAME.test(`${before}\n${after}`)) return false;
  if (BEFORE_NUMBER.test(before) && /^\s*\d/.test(after)) return false;
  return !SELDOM_LAST.some((pattern) => pattern.test(before)) || OPENER.test(after);
}
