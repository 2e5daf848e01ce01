import type { Span } from "../../text/span.js";
import type { Need, Section } from "./labels.js";
import { needDecider } from "./need.js";
import { outline, partAt } from "./outline.js";
import { decideSection, mainPart } from "./section.js";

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

/** Reads what an ad's headings and wording say of its sentences, which are those of `splitSentences`. */
export function readCues(text: string, sentences: readonly Span[]): Cues {
  const outlined = outline(text, sentences);
  return {
    sentences: outlined.map(({ heading, own, parts }) => ({ heading, own, section: mainPart(parts).section })),
    sectionOf(index, networkChances, mention) {
      const sentence = outlined[index]!;
      return decideSection(sentence, mention ? partAt(sentence, mention) : mainPart(sentence.parts), networkChances);
    },
    needOf: needDecider(text, outlined),
  };
}
