import { SECTIONS, type Section } from "./labels.js";
import { ASIDE_CHARS, asks, type OutlinedSentence, type Part } from "./outline.js";

/**
 * How many times likelier a heading makes its section, so that the network must be 94% sure to overrule it.
 * Accuracy on ads that the network never saw changes little from 10 to 30. Small print is often followed by more of the ad.
 */
const HEADING_ODDS = 15;
const SMALL_PRINT_ODDS = 3;

/** The section of a part of a sentence. With no chances and no cue, it is "requirements". */
export function decideSection(sentence: OutlinedSentence, part: Part, chances: ArrayLike<number>): Section {
  if (sentence.own) return sentence.own;
  // The network judges a whole sentence, so it has no say on one of several headings in it.
  const mixed = sentence.parts.length > 1;
  const settled = sentence.heading || (mixed && (asks(part.section) || part.end - part.start <= ASIDE_CHARS));
  if (part.section && settled) return part.section;
  const weight = (section: Section) => {
    const chance = chances[SECTIONS.indexOf(section)] ?? 1;
    if (section === part.section) return chance * (section === "other" ? SMALL_PRINT_ODDS : HEADING_ODDS);
    return mixed && !asks(section) ? 0 : chance;
  };
  return SECTIONS.reduce((best, section) => (weight(section) > weight(best) ? section : best), "requirements");
}

/** The longest part, though never one of perks or small print beside one that may ask for something. */
export function mainPart(parts: readonly Part[]): Part {
  const asking = parts.filter(({ section }) => asks(section));
  return (asking.length > 0 ? asking : parts).reduce((a, b) => (b.end - b.start > a.end - a.start ? b : a));
}
