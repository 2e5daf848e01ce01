import { nameKey } from "./name-key.js";

const WORDS = `a about above after all also am an and any are as at be been before being between both but by can could
  did do does during each either etc for from had has have he her here his how i if in including into is it its may me
  more most must my no not of on one only or other our out over own per s shall she should so some such than that the
  their them then there these they this those through to under up upon us very via was we well were what when where
  which while who whom will with within without would you your`;

let keys: ReadonlySet<string> | undefined;

/** Whether a word of a name key is an English function word. */
export function isStopWord(key: string): boolean {
  keys ??= new Set(nameKey(WORDS).split(" "));
  return keys.has(key);
}

/** The words of a name key that carry its meaning, or all of them if none does. */
export function contentWords(key: string): string[] {
  const words = key ? key.split(" ") : [];
  const content = words.filter((word) => !isStopWord(word));
  return content.length > 0 ? content : words;
}
