/** A run of letters and digits, through soft hyphens, with the marks that tell C++ and C# from C, and .NET from net. */
const NAME_WORD =
  /(?:(?<![\p{L}\p{N}.])\.(?=net(?![\p{L}\p{N}])))?[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:[\u00ad\u200b][\p{L}\p{N}]+)*(?:\+\+|[+#](?![\p{L}\p{N}])|(?<=\bc)(?:#| \+\+| #(?![\p{L}\p{N}])))?/giu;

/** The form under which names are looked up: lower case, without accents or punctuation, plurals folded. */
export function nameKey(text: string): string {
  return (text.match(NAME_WORD) ?? []).map(wordKey).join(" ");
}

export interface NameWord {
  readonly start: number;
  readonly end: number;
  readonly key: string;
}

/** The words that make up a text's key, with their places. */
export function nameWords(text: string): NameWord[] {
  return Array.from(text.matchAll(NAME_WORD), ({ 0: word, index }) => ({
    start: index,
    end: index + word.length,
    key: wordKey(word),
  }));
}

function wordKey(word: string): string {
  const plain = /[^!-~]/.test(word) ? word.normalize("NFKD").replace(/[\u0300-\u036f]|[\s\u00ad\u200b]/g, "") : word;
  return singular(plain.toLowerCase());
}

function singular(word: string): string {
  if (word.length <= 3 || !word.endsWith("s") || word.endsWith("ss")) return word;
  return word.length > 4 && word.endsWith("ies") ? `${word.slice(0, -3)}y` : word.slice(0, -1);
}

/** "Python (computer programming)" is written "Python". */
export function withoutQualifier(name: string): string {
  const bracket = name.endsWith(")") ? name.lastIndexOf(" (") : -1;
  return bracket > 0 ? name.slice(0, bracket) : name;
}
