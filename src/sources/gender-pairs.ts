/** How many letters two words must share at their start to count as forms of one word: half, within these bounds. */
const MIN_STEM = 3;
const MAX_STEM = 5;

/** Feminine endings that are written after a slash, and the masculine ending that they replace. */
const SHORT_FORMS: Readonly<Record<string, { readonly slash: RegExp; readonly replaced: RegExp }>> = {
  de: { slash: /(?<=\p{L})\/-?(in)(?![\p{L}-])/u, replaced: /e$/ },
  es: { slash: /(?<=\p{L})\/(a)(?![\p{L}-])/u, replaced: /[oe]$/ },
};

/**
 * The two job titles in a name such as "Koch/Köchin", "Lehrer/in" or "vendeur/vendeuse en ligne", or none where
 * the slash means something else, as in "Import-/Exportmanager". In a preferred name, which ESCO writes as a pair
 * wherever the language has two forms, the halves need not look alike: "monk/nun".
 */
export function splitGenderPair(name: string, language: string | undefined, isPreferred: boolean): string[] {
  if (!name.includes("/")) return [];
  const text = name.replace(/^\/|\/$/g, "").trim();
  const shortForm = SHORT_FORMS[language ?? ""];
  const ending = shortForm?.slash.exec(text);
  if (shortForm && ending) {
    const [before, after] = [text.slice(0, ending.index), text.slice(ending.index + ending[0].length)];
    return [before + after, before.replace(shortForm.replaced, "") + ending[1] + after];
  }
  const parts = text.split("/");
  if (parts.length === 1) return [text];
  if (parts.length % 2 === 1) return [];
  const [left, right] = [parts.slice(0, parts.length / 2), parts.slice(parts.length / 2)].map((half) =>
    half.join("/").trim().split(/\s+/),
  ) as [string[], string[]];
  if (left.at(-1)!.endsWith("-") || right[0]!.startsWith("-")) return [];

  const halves = [left.join(" "), right.join(" ")];
  if (left.length > 1 && right.length > 1 && areAkin(left[0]!, right[0]!)) return halves;
  // Only the words beside the slash differ, and the halves share the rest.
  if (areAkin(left.at(-1)!, right[0]!)) {
    return [[...left, ...right.slice(1)].join(" "), [...left.slice(0, -1), ...right].join(" ")];
  }
  if (left.length !== right.length) return isPreferred && areAkin(left[0]!, right[0]!) ? halves : [];
  return isPreferred || (left.length > 1 && left.at(-1) === right.at(-1)) ? halves : [];
}

function areAkin(first: string, second: string): boolean {
  const [a, b] = [first, second].map((word) => word.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase());
  const stem = Math.max(MIN_STEM, Math.min(MAX_STEM, Math.ceil(Math.min(a!.length, b!.length) / 2)));
  return a!.length >= stem && a!.slice(0, stem) === b!.slice(0, stem);
}
