import type { Span } from "../../text/span.js";
import type { Need } from "./labels.js";
import { CLAUSE_WORDS, CUES, DEMAND_OPENERS, HOLLOW_WORDS, type Reach, STATEMENT, TURNING_AWAY } from "./need-words.js";
import { anyOf, finder } from "./pattern.js";

/** A stretch of a sentence that a cue speaks of. */
export interface Scope extends Span {
  readonly need: Need;
}

interface Cue extends Scope {
  readonly reach: Reach;
}

const CUE = new RegExp(String.raw`\b(?:${CUES.map(([, , phrases]) => `(${anyOf(phrases)})`).join("|")})(?!\w)`, "gi");
const CLAUSE_END = new RegExp(String.raw`[;!?]|\s[-–—]+\s|—|,\s(?=just\b|only\b)|\b${CLAUSE_WORDS}\b`, "gi");
const LOST_LINE_BREAK = new RegExp(String.raw`(?<=[\w)\]+#.])\s{1,3}(?=${anyOf(DEMAND_OPENERS)}\s)`, "g");
const JOINT = /,\s?(?:and\s|with\s)?|\s(?:and|with|plus)\s|:\s/gi;
const DEMAND = new RegExp(String.raw`^${anyOf(DEMAND_OPENERS.replace(", The, An?", ""))}\b`, "i");
const PHRASE_END = finder("and(?! no), to, for, when, in, on, at, from, that, is, are, means, \\b(?=[,:])");
const BRACKET = /\([^()]*\)/g;

/** The stretches of a sentence that its cues speak of. Where two overlap, the earlier in the list holds. */
export function cueScopes(sentence: string): Scope[] {
  if (sentence.search(CUE) < 0) return [];
  const outside = sentence.replace(BRACKET, (bracket) => " ".repeat(bracket.length));
  const clauses = splitClauses(outside);
  const inBrackets = [...sentence.matchAll(BRACKET)].flatMap(({ 0: bracket, index }) => {
    const inner = bracket.slice(1, -1);
    const verdict = bareVerdict(inner);
    if (verdict) return [{ ...itemBefore(outside, clauses, index), need: verdict }];
    return shifted(clauseScopes(inner, splitClauses(inner)), index + 1);
  });
  const scopes = [...inBrackets, ...clauseScopes(outside, clauses)];
  return TURNING_AWAY.test(sentence) ? scopes.filter(({ need }) => need !== "negated") : scopes;
}

/** The need that a text gives to something it does not name: "(preferred)", "It would be a plus." */
export function bareVerdict(text: string): Need | undefined {
  const cues = findCues(text);
  if (cues.length === 0 || !isHollow(text.replace(CUE, " ").replace(CLAUSE_END, " "))) return undefined;
  return (cues.find(({ need }) => need === "preferred") ?? cues[0]!).need;
}

/** The need that a sentence ending in a colon gives to the list after it. */
export function leadInNeed(text: string): Need | undefined {
  const clauses = splitClauses(text).map(({ start, end }) => text.slice(start, end));
  const last = clauses.findLast((clause) => !bareVerdict(clause) && !isHollow(clause));
  const cues = findCues(last === undefined ? text : text.slice(text.lastIndexOf(last)));
  // "A degree, ideally in law, and experience of:" says nothing of the list.
  const open = cues.filter(
    ({ reach, start }) => reach !== "phrase" && !(reach === "ahead" && /, and\b/.test(text.slice(start))),
  );
  return (open.find(({ need }) => need === "preferred") ?? open.at(-1))?.need;
}

function findCues(text: string): Cue[] {
  return [...text.matchAll(CUE)].flatMap((match) => {
    const [need, reach] = CUES[match.findIndex((group, index) => index > 0 && group !== undefined) - 1]!;
    return reach === "nowhere" ? [] : [{ start: match.index, end: match.index + match[0].length, need, reach }];
  });
}

/** A clause keeps the word that starts it. */
function splitClauses(text: string): Span[] {
  const cuts = [...text.matchAll(CLAUSE_END), ...text.matchAll(LOST_LINE_BREAK)].map(({ index }) => index);
  const edges = [...new Set([0, ...cuts.sort((a, b) => a - b), text.length])];
  return edges.slice(1).map((end, index) => ({ start: edges[index]!, end }));
}

function clauseScopes(text: string, clauses: readonly Span[]): Scope[] {
  const scopes: Scope[] = [];
  let topic: { clause: Span; scopes: Scope[] } | undefined;
  for (const clause of clauses) {
    const words = text.slice(clause.start, clause.end);
    const verdict = bareVerdict(words);
    if (verdict && topic) {
      const conceded = /^(?:but|though|although)/i.test(words);
      topic.scopes = revised(topic.scopes, topic.clause, verdict, conceded);
    } else if (!isHollow(words)) {
      scopes.push(...(topic?.scopes ?? []));
      topic = { clause, scopes: shifted(scopesInClause(words), clause.start) };
    }
  }
  return [...scopes, ...(topic?.scopes ?? [])];
}

/** A clause's scopes, once a later clause has passed a verdict on it: "… is not required, but it is a plus". */
export function revised(scopes: readonly Scope[], clause: Span, verdict: Need, conceded: boolean): Scope[] {
  if (scopes.length === 0) return [{ ...clause, need: verdict === "negated" && conceded ? "preferred" : verdict }];
  return scopes.map((scope) =>
    scope.need === "negated" && verdict === "preferred" ? { ...scope, need: verdict } : scope,
  );
}

function scopesInClause(clause: string): Scope[] {
  const cues = findCues(clause).map((cue) => ({ ...cue, reach: settledReach(clause, cue) }));
  const scopes: Scope[] = [];
  cues.forEach((cue, index) => {
    const { need } = cue;
    const previous = cues[index - 1];
    if (cue.reach !== "back") {
      const following = clause.slice(cue.end, cues[index + 1]?.start);
      scopes.push({ start: cue.end, end: cue.end + reachAhead(following, cue), need });
      return;
    }
    const from = previous?.end ?? 0;
    const preceding = clause.slice(from, cue.start);
    const afterOpenCue = previous !== undefined && previous.reach !== "back";
    // In "no Java experience needed" and "ideally in law, is required", the first cue holds.
    if (afterOpenCue && need === "stated" && !/, and\s/.test(preceding)) return;
    if (previous && need === "preferred" && isHollow(preceding))
      scopes.unshift(...scopes.slice(-1).map((scope) => ({ ...scope, need })));
    else
      scopes.unshift({
        start: from + subjectStart(preceding, afterOpenCue && previous.need !== need),
        end: cue.start,
        need,
      });
  });
  return scopes;
}

/** "Desirable: Docker" and "preferred experience in Docker" look ahead; "Docker preferred" looks back. */
function settledReach(clause: string, cue: Cue): Reach {
  const before = clause.slice(0, cue.start);
  const after = clause.slice(cue.end);
  if (cue.reach === "phrase" || cue.reach === "nowhere") return cue.reach;
  if (cue.reach === "ahead") return cue.need === "preferred" && !/\w/.test(after) ? "back" : "ahead";
  if (/^\s*:/.test(after) && /\w/.test(after)) return "ahead";
  if (isHollow(before.replace(CLAUSE_END, " "))) return "ahead";
  if (cue.reach === "back" || /\b(?:is|are|be|\w+ly)\s+$/i.test(before.slice(-20))) return "back";
  const capital = /^\p{Lu}\p{Ll}/u.test(clause.slice(cue.start, cue.start + 2));
  return /\w/.test(after) && (capital || /,\s*$/.test(before.slice(-3))) ? "ahead" : "back";
}

/** How much of the text after a cue it speaks of. */
function reachAhead(following: string, cue: Cue): number {
  if (cue.reach === "phrase") return PHRASE_END.exec(following)?.index ?? following.length;
  const joints = jointsOf(following);
  const stop = joints.find(({ start, end }, index) => {
    const joint = following.slice(start, end);
    if (!joint.startsWith(",") || isHollow(following.slice(0, start))) return false;
    if (DEMAND.test(following.slice(end)) || /with/.test(joint)) return true;
    // ", and" after the only item closes an aside; after several, it closes their list.
    return /and/.test(joint) && !joints.slice(0, index).some((other) => following[other.start] === ",");
  });
  return stop?.start ?? following.length;
}

/** Where, in the text before "is a plus", the thing that is a plus starts. */
function subjectStart(preceding: string, afterOtherCue: boolean): number {
  const joints = jointsOf(preceding).filter(({ end }) => !isHollow(preceding.slice(end)));
  const commas = joints.filter(({ start }) => preceding[start] === ",");
  const demand = commas.findLast(({ end }) => DEMAND.test(preceding.slice(end)));
  if (demand) return demand.end;
  const comma = commas.at(-1);
  const listGoesOn = comma && /\b(?:and|or|etc)\b|[&/]/.test(preceding.slice(comma.start));
  const listClosed = comma && /\s(?:and|or)\s/.test(preceding.slice(commas.at(-2)?.end, comma.start));
  if (comma && listClosed && !listGoesOn) return comma.end;
  if (!afterOtherCue && !STATEMENT.test(preceding)) return 0;
  if (comma && (commas.length === 1 || /and|with/.test(preceding.slice(comma.start, comma.end)))) return comma.end;
  return afterOtherCue || /^\W*(?:you|we)\b/i.test(preceding) ? (joints.at(-1)?.end ?? 0) : 0;
}

/** What a verdict in brackets speaks of: the item before it, or all of a list that it closes. */
function itemBefore(text: string, clauses: readonly Span[], end: number): Span {
  const clause = clauses.findLast(({ start }) => start < end) ?? { start: 0, end };
  const preceding = text.slice(clause.start, end);
  const closesList =
    !/\w/.test(text.slice(end, clause.end)) && !/\s{5}/.test(preceding.trim()) && /\sor\s/.test(preceding);
  const joint = closesList
    ? undefined
    : jointsOf(preceding).findLast(({ start }) => !/^\swith/.test(preceding.slice(start)));
  return { start: clause.start + (joint?.end ?? 0), end };
}

function jointsOf(text: string): Span[] {
  return Array.from(text.matchAll(JOINT), ({ 0: joint, index }) => ({ start: index, end: index + joint.length }));
}

function isHollow(text: string): boolean {
  for (const [word] of text.matchAll(/[\p{L}\p{N}]+/gu)) if (!HOLLOW_WORDS.has(word.toLowerCase())) return false;
  return true;
}

export function shifted(scopes: readonly Scope[], by: number): Scope[] {
  return scopes.map(({ start, end, need }) => ({ start: start + by, end: end + by, need }));
}
