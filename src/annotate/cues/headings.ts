import type { Span } from "../../text/span.js";
import { leadInNeed } from "./clauses.js";
import type { Need, Section } from "./labels.js";
import {
  BURIED_HEADING,
  HEADING_FILLERS,
  HEADING_NOUNS,
  HEADING_PHRASES,
  LEAD_INS,
  NEUTRAL_HEADING,
  OPTIONAL_FILLERS,
  OPTIONAL_HEADING,
  UNWANTED_HEADING,
} from "./section-words.js";

/** What a heading says of the text under it. Null leaves the matter to the heading above. */
export interface Topic {
  readonly section: Section | null;
  readonly need: Need | null;
}

export interface InlineHeading extends Topic, Span {}

/** The longest headings in the training ads have eight words. */
const MOST_WORDS = 8;
const MOST_CHARS = 80;
/** As far back as a lead-in's cue is looked for. */
const LEAD_IN_CHARS = 200;

const LIST_NUMBER = /^\W*(?:\d+(?:\.\d+)*|[a-z]|[ivx]+)[.)]\s/i;

/** The topic of a text that is a known heading and nothing else. */
export function headingTopic(text: string): Topic | undefined {
  if (text.length > MOST_CHARS) return undefined;
  const words = text
    .replace(LIST_NUMBER, "")
    .toLowerCase()
    .replace(/[&/+]/g, " and ")
    .replaceAll("’", "'")
    .match(/[\p{L}\p{N}][\p{L}\p{N}']*/gu);
  if (!words || words.length > MOST_WORDS) return undefined;
  const phrase = words.join(" ");
  if (UNWANTED_HEADING.test(phrase)) return { section: "requirements", need: "negated" };
  if (OPTIONAL_HEADING.test(phrase)) return { section: "requirements", need: "preferred" };
  const section = HEADING_PHRASES.find(([, pattern]) => pattern.test(phrase))?.[0];
  if (section) return { section, need: "stated" };
  return nounTopic(words) ?? (NEUTRAL_HEADING.test(phrase) ? { section: null, need: "stated" } : undefined);
}

function nounTopic(words: readonly string[]): Topic | undefined {
  const nouns = words.filter((word) => !HEADING_FILLERS.has(word) && !OPTIONAL_FILLERS.has(word));
  if (!nouns.every((word) => HEADING_NOUNS.some(([, known]) => known.has(word)))) return undefined;
  const section = HEADING_NOUNS.find(([, known]) => nouns.some((word) => known.has(word)))?.[0];
  if (!section) return undefined;
  const optional = words.some((word) => OPTIONAL_FILLERS.has(word) && !/^(?:to|have|good|highly)$/.test(word));
  const mixed = words.some((word) => /^(?:required|essential|minimum|mandatory)$/.test(word));
  return { section, need: section === "requirements" && optional && !mixed ? "preferred" : "stated" };
}

/** The topic of a sentence that introduces a list: "It would be a plus if you had:". */
export function leadInTopic(sentence: string): Topic {
  const text = sentence.slice(-LEAD_IN_CHARS);
  const need = leadInNeed(text) ?? null;
  const section = LEAD_INS.find(([, pattern]) => pattern.test(text))?.[0];
  return { section: section ?? (need && need !== "stated" ? "requirements" : null), need };
}

/** Headings that share a sentence with other text, in order: those before a colon, and those known by their capitals. */
export function inlineHeadings(sentence: string): InlineHeading[] {
  const found: InlineHeading[] = [];
  let from = 0;
  for (const { index } of sentence.matchAll(/:(?!\/|\d)|(?<=^.{3,30})\s[-–—]\s/g)) {
    const heading = headingBefore(sentence, Math.max(from, index - MOST_CHARS), index);
    if (heading) found.push(heading);
    from = index + 1;
  }
  for (const { 0: words, index } of sentence.matchAll(BURIED_HEADING)) {
    const end = index + words.length;
    const inProse = /\b(?:the|and|of|for|with|in|to|our|a|an)\s$/.test(sentence.slice(Math.max(0, index - 6), index));
    const startsText = /^\s*(?:$|[^\p{Ll}\s,.;:&/)])/u.test(sentence.slice(end, end + 8));
    const topic = !inProse && startsText && !NAME_GOES_ON.test(sentence.slice(end, end + 20)) && headingTopic(words);
    if (topic) found.push({ ...topic, start: index, end });
  }
  return found
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter((heading, index, all) => index === 0 || heading.start >= all[index - 1]!.end);
}

/** "Benefits Manager" and "Requirements Engineering" are names. */
const NAME_GOES_ON =
  /^\s(?:Manage|Analy|Engineer|Administrat|Specialist|Gathering|Coordinator|Officer|Advis|Consultant|Realisation|Realization)/i;

/** The longest known heading that ends at a colon and starts the sentence or has a capital. */
function headingBefore(sentence: string, from: number, end: number): InlineHeading | undefined {
  const text = sentence.slice(from, end);
  const starts = [...text.matchAll(/(?<![\p{L}\p{N}'’])\p{Lu}/gu)].map(({ index }) => from + index).slice(-MOST_WORDS);
  for (const start of from === 0 ? [0, ...starts] : starts) {
    const topic = headingTopic(sentence.slice(start, end));
    if (topic) return { ...topic, start, end };
  }
  return undefined;
}
