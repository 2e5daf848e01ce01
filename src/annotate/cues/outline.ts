import type { Span } from "../../text/span.js";
import { headingTopic, inlineHeadings, leadInTopic, type Topic } from "./headings.js";
import type { Need, Section } from "./labels.js";
import { ASKING, OWN_WORDING } from "./section-words.js";

/** A stretch of a sentence under one heading. */
export interface Part extends Span {
  readonly section: Section | null;
  readonly need: Need;
}

export interface OutlinedSentence {
  readonly heading: boolean;
  readonly own: Section | null;
  /** They cover the sentence, in order. */
  readonly parts: readonly Part[];
}

type InForce = Pick<Part, "section" | "need">;

const NONE: InForce = { section: null, need: "stated" };
const LINE_BREAKS = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/g;
const BULLET = /^(?:[^\p{L}\p{N}\s"“'([<.#£$€]|\d{1,2}[.)]\s|o\s)/u;
const PROSE = /^(?:We|Our|The|This|As|In|If|At|Please|You(?: will|['’]ll))\b/;
/** A longer sentence has lost its line breaks, and one phrase in it does not speak for the rest. */
const LONGEST_OWN_CHARS = 400;

/** Follows the headings through an ad. */
export function outline(text: string, sentences: readonly Span[]): OutlinedSentence[] {
  const gaps = sentences.map(({ start }, index) =>
    index === 0 ? 1 : (text.slice(sentences[index - 1]!.end, start).match(LINE_BREAKS)?.length ?? 0),
  );
  // `block` comes from a heading that ends its line, `line` from one with text after it.
  let block = NONE;
  let parent = NONE;
  let line: InForce | undefined;
  let list = { lines: 0, bulleted: false, spaced: false };

  return sentences.map(({ start, end }, index) => {
    const sentence = text.slice(start, end);
    const startsLine = gaps[index]! > 0;
    const endsLine = gaps[index + 1] !== 0;
    const bulleted = BULLET.test(sentence);
    const colon = /(?::[-*_]{0,2}|…|\.\.\.)$/.test(sentence.slice(-3));
    const own = ownSection(sentence);
    const inList = bulleted && list.bulleted && !colon && !/^\*\*/.test(sentence);
    const known = (colon || startsLine || !sentence.endsWith(".")) && !inList ? headingTopic(sentence) : undefined;

    if (startsLine) {
      line = undefined;
      const listEnded =
        list.lines > 0 && !bulleted && (list.bulleted || (gaps[index]! > 1 && list.lines > 1 && !list.spaced));
      if (listEnded && !known) {
        block = parent = { section: block.section === "benefits" || colon ? null : block.section, need: "stated" };
        list = { lines: 0, bulleted: false, spaced: false };
      }
      list = {
        lines: list.lines + 1,
        bulleted: list.lines === 0 ? bulleted : list.bulleted,
        spaced: list.spaced || (list.lines > 0 && gaps[index]! > 1),
      };
    }
    if (own && own !== (line ?? block).section && !bulleted) {
      if (line) line = NONE;
      else block = parent = NONE;
    }

    const open = (topic: Topic, above: InForce) => ({
      section: topic.section ?? above.section,
      need: topic.need ?? above.need,
    });
    if (known) {
      const topic = { section: known.section, need: known.need ?? "stated" };
      if (endsLine) {
        block = parent = topic;
        line = undefined;
        list = { lines: 0, bulleted: false, spaced: false };
      } else line = topic;
      return { heading: true, own, parts: [{ start, end, ...topic }] };
    }

    if (line && line.need !== "stated" && PROSE.test(sentence)) line = { ...line, need: "stated" };
    const parts: Part[] = [];
    let from = start;
    for (const heading of inlineHeadings(sentence)) {
      if (start + heading.start > from) parts.push({ start: from, end: start + heading.start, ...(line ?? block) });
      from = start + heading.start;
      const inherits = !line && heading.section === block.section && heading.need === "stated" && bulleted;
      line = inherits ? block : open(heading, NONE);
      if (endsLine && sentence.length - heading.end <= 2) block = parent = line;
    }
    parts.push({ start: from, end, ...(line ?? block) });

    if (colon) {
      const topic = open(leadInTopic(sentence), line ?? parent);
      if (endsLine) {
        block = topic;
        list = { lines: 0, bulleted: false, spaced: false };
      } else line = topic;
    }
    return { heading: false, own, parts };
  });
}

function ownSection(sentence: string): Section | null {
  if (sentence.length > LONGEST_OWN_CHARS) return null;
  const section = OWN_WORDING.find(([, pattern]) => pattern.test(sentence))?.[0] ?? null;
  return section !== "requirements" && section && ASKING.test(sentence) ? null : section;
}
