// Where clauses and list items start and end, and so how far a cue can reach.
import type { Span } from "../../text/span.js";
import {
  CLAUSE_WORDS,
  DEMAND_OPENERS,
  FIRM_DEMAND,
  HOLLOW_WORDS,
  ITEM_ENDS,
  LINKING_WORDS,
  STATEMENT,
} from "./clause-words.js";
import { anyOf } from "./pattern.js";

const CLAUSE_START = new RegExp(String.raw`[;!?…]|\.{3}|\s[-–—]+\s|—|,\s(?=just\b|only\b)|\b${CLAUSE_WORDS}\b`, "gi");

// Scrapers join the items of a list with spaces, and leave only a capital to show where each starts.
const AFTER_ITEM = String.raw`(?<=[\w)\]+#.])(?=\s)(?<!\b${LINKING_WORDS})\s{1,9}`;
const LOST_LINE_BREAK = new RegExp(
  String.raw`${AFTER_ITEM}(?=(?:${anyOf(DEMAND_OPENERS)}|The|An?)\s|\d\d?\+?\s[Yy]ears)`,
  "g",
);
const LIKELY_LINE_BREAK = new RegExp(
  String.raw`\s(?=[A-Z])(?<=\b${ITEM_ENDS}\s)|${AFTER_ITEM}(?=[A-Z][a-z]+\s[a-z])(?<=\s[a-z]+\s+)`,
  "g",
);
/** Few sentences that were written as one are longer. */
const RUN_ON_CHARS = 200;

const JOINT =
  /,\s{0,3}(?:and\s|with\s)?|\s(?:and|plus|(?<!(?:experience|familiar(?:ity)?|work(?:ing)?|proficien(?:t|cy))\s)with)\s|:\s/gi;
const DEMAND = new RegExp(String.raw`^${anyOf(DEMAND_OPENERS)}\b`, "i");

interface Joint extends Span {
  readonly comma: boolean;
  /** "and", "with" or "plus", if the joint has one. */
  readonly word: string | undefined;
}

/** A clause keeps the word that starts it. */
export function splitClauses(text: string): Span[] {
  const placesOf = (pattern: RegExp) => Array.from(text.matchAll(pattern), ({ index }) => index);
  const lost = placesOf(LOST_LINE_BREAK);
  const likely = lost.length > 0 || text.length > RUN_ON_CHARS ? placesOf(LIKELY_LINE_BREAK) : [];
  const edges = [...new Set([0, ...placesOf(CLAUSE_START), ...lost, ...likely, text.length])].sort((a, b) => a - b);
  return edges.slice(1).map((end, index) => ({ start: edges[index]!, end }));
}

/** Whether a text names nothing: "but it would be". */
export function isHollow(text: string): boolean {
  return firstContent(text) === text.length;
}

/** Where the first word that names something starts, else the text's length. */
export function firstContent(text: string): number {
  for (const { 0: word, index } of text.matchAll(/[\p{L}\p{N}]+/gu)) {
    if (!HOLLOW_WORDS.has(word.toLowerCase())) return index;
  }
  return text.length;
}

/** Where, in the text after "ideally", the thing that is ideal ends. */
export function objectEnd(following: string): number {
  const content = firstContent(following);
  const joints = jointsOf(following).filter(({ start }) => start > content);
  const firstComma = joints.find(({ comma }) => comma);
  const stop = joints.find((joint) => {
    const rest = following.slice(joint.end);
    if (!joint.comma) return joint.word && FIRM_DEMAND.test(rest);
    // ", and" after the only item closes an aside; after several, it belongs to their list.
    return DEMAND.test(rest) || joint.word === "with" || (joint.word === "and" && joint === firstComma);
  });
  return stop?.start ?? following.length;
}

/** Where, in the text before "is a plus", the thing that is a plus starts. `contested` if an earlier cue claims it. */
export function subjectStart(preceding: string, contested: boolean): number {
  const joints = jointsOf(preceding).filter(({ end }) => !isHollow(preceding.slice(end)));
  const stated = STATEMENT.test(preceding);
  const demand = joints.findLast(({ comma, end }) => (comma || stated) && DEMAND.test(preceding.slice(end)));
  if (demand) return demand.end;

  // "English and Dutch, German is a plus": the list was complete before its last comma.
  const commas = joints.filter(({ comma }) => comma);
  const last = commas.at(-1);
  const closed = last && /\s(?:and|or)\s/.test(preceding.slice(commas.at(-2)?.end, last.start));
  if (closed && !/\b(?:and|or|etc)\b|[&/]/.test(preceding.slice(last.start))) return last.end;

  if (!contested && !stated) return 0;
  if (last && (commas.length === 1 || last.word)) return last.end;
  const hasOwnVerb = contested || /^\W*(?:you|we)\b/i.test(preceding);
  return joints.findLast(({ word }) => hasOwnVerb || word === "with")?.end ?? 0;
}

/** What a verdict in brackets at `end` speaks of: the item before it, or all the alternatives that it closes. */
export function itemBefore(text: string, clauses: readonly Span[], end: number): Span {
  const clause = clauses.findLast(({ start }) => start < end) ?? { start: 0, end };
  const preceding = text.slice(clause.start, end);
  // A run of spaces is an earlier bracket, blanked out, so each item has a verdict of its own.
  const closesList =
    !/\w/.test(text.slice(end, clause.end)) && !/\s{5}/.test(preceding.trim()) && /\sor\s/.test(preceding);
  return { start: clause.start + (closesList ? 0 : (jointsOf(preceding).at(-1)?.end ?? 0)), end };
}

function jointsOf(text: string): Joint[] {
  return Array.from(text.matchAll(JOINT), ({ 0: joint, index }) => ({
    start: index,
    end: index + joint.length,
    comma: joint.startsWith(","),
    word: /\w+/.exec(joint)?.[0].toLowerCase(),
  }));
}
