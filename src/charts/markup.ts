/** HTML or SVG that is safe to put in a page. Only `html` makes it, so a label can never be taken for markup. */
class Markup {
  constructor(readonly source: string) {}
}

export type { Markup };

/** What a template takes. Null, undefined and false leave nothing, for parts that are only there sometimes. */
export type Content = Markup | string | number | null | undefined | false | readonly Content[];

/** A template tag that escapes every value, for text and for quoted attributes. */
export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Markup {
  return new Markup(parts.map((part, i) => part + render(values[i])).join(""));
}

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === null || content === undefined || content === false) return "";
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
