/**
 * The source of a regular expression for any of a list of phrases, which are parted by commas or line breaks.
 * A phrase is itself a pattern, in which a space stands for white space or a hyphen, and an apostrophe for any or none.
 */
export function anyOf(phrases: string): string {
  const patterns = phrases
    .split(/,\s|\n/)
    .map((phrase) => phrase.trim())
    .filter(Boolean)
    .map((phrase) =>
      phrase
        .replaceAll(" ?", String.raw`[\s\-]?`)
        .replaceAll(" ", String.raw`[\s\-]+`)
        .replaceAll("'", "[\\x27’\\x92]?"),
    );
  return `(?:${patterns.join("|").replace(/\((?!\?)/g, "(?:")})`;
}

/** Finds the phrases as whole words. */
export function finder(phrases: string, flags = "i"): RegExp {
  return new RegExp(String.raw`\b${anyOf(phrases)}(?!\w)`, flags);
}

/** Finds the phrases at the start of a text, after any bullet. */
export function opener(phrases: string): RegExp {
  return new RegExp(String.raw`^[^a-z]{0,8}\b${anyOf(phrases)}(?!\w)`, "i");
}

/** Matches a text that is one of the phrases and no more. */
export function exactly(phrases: string): RegExp {
  return new RegExp(`^${anyOf(phrases)}$`, "i");
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
