import { firstIndex } from "../../text/first-index.js";
import type { Span } from "../../text/span.js";
import { bareVerdict, cueScopes, revised, type Scope, shifted } from "./clauses.js";
import { type Need, SECTIONS, type Section } from "./labels.js";
import { WAVING_AWAY } from "./need-words.js";
import { type OutlinedSentence, outline, type Part } from "./outline.js";

export interface SentenceCues {
  /** Whether the sentence is a known heading and nothing else. */
  readonly heading: boolean;
  /** The section that the heading in force gives. */
  readonly section: Section | null;
  /** The section that the sentence's own wording gives away. */
  readonly own: Section | null;
}

export interface Cues {
  readonly sentences: readonly SentenceCues[];
  /**
   * The section of a sentence, given the network's chances in the order of SECTIONS (none, where no network runs).
   * With a mention, it is the section at that place: a scraped sentence can run through several headings.
   */
  sectionOf(sentenceIndex: number, networkChances: ArrayLike<number>, mention?: Span): Section;
  /** How much the ad needs a mention, given the network's chances in the order of NEEDS (or none). */
  needOf(mention: Span, sentenceIndex: number, networkChances: ArrayLike<number>): Need;
}

/** How many times likelier a heading makes its section. */
const HEADING_ODDS: Record<Section, number> = {
  title: 1,
  about: 10,
  duties: 10,
  requirements: 10,
  benefits: 30,
  other: 5,
};

/** Reads what an ad's headings and wording say of its sentences, which are those of `splitSentences`. */
export function readCues(text: string, sentences: readonly Span[]): Cues {
  const outlined = outline(text, sentences);
  const cues = outlined.map(({ heading, own, parts }) => ({ heading, own, section: mainPart(parts).section }));
  const scopes: (readonly Scope[] | undefined)[] = [];
  return {
    sentences: cues,
    sectionOf(index, networkChances, mention) {
      const { heading, own, parts } = outlined[index]!;
      const section = mention ? partAt(parts, mention).section : cues[index]!.section;
      if (heading && section) return section;
      if (own && parts.length === 1) return own;
      const weight = (candidate: Section) =>
        (networkChances[SECTIONS.indexOf(candidate)] ?? 1) * (candidate === section ? HEADING_ODDS[section] : 1);
      return SECTIONS.reduce(
        (best, candidate) => (weight(candidate) > weight(best) ? candidate : best),
        "requirements",
      );
    },
    needOf(mention, index, networkChances) {
      scopes[index] ??= sentenceScopes(text, outlined[index]!, sentences[index]!, sentences[index + 1]);
      const scope = scopes[index].find(({ start, end }) => start < mention.end && mention.start < end);
      return scope?.need ?? partAt(outlined[index]!.parts, mention).need;
    },
  };
}

function mainPart(parts: readonly Part[]): Part {
  return parts.reduce((longest, part) => (part.end - part.start > longest.end - longest.start ? part : longest));
}

function partAt(parts: readonly Part[], mention: Span): Part {
  return parts[firstIndex(parts.length - 1, (index) => parts[index]!.end > mention.start)]!;
}

function sentenceScopes(text: string, { parts }: OutlinedSentence, sentence: Span, next: Span | undefined): Scope[] {
  const scopes = parts.flatMap(({ start, end }) => shifted(cueScopes(text.slice(start, end)), start));
  if (!next || /\n/.test(text.slice(sentence.end, next.start))) return scopes;
  const reply = text.slice(next.start, next.end);
  const verdict =
    bareVerdict(reply) ?? (text[sentence.end - 1] === "?" && WAVING_AWAY.test(reply) ? "negated" : undefined);
  return verdict && !reply.endsWith(":") ? revised(scopes, sentence, verdict, false) : scopes;
}
