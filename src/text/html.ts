import { Tokenizer } from "htmlparser2";
import { OpenElements } from "./html-elements.js";
import { type MappedText, MappedTextWriter } from "./mapped-text.js";

export { MAX_HTML_DEPTH } from "./html-elements.js";
export type { MappedText } from "./mapped-text.js";

const HIDING_STYLE = /(?:^|[;\s])display\s*:\s*none\b/i;

/**
 * The text that a reader of the page sees, a line for each block, without its menus.
 * Throws "too-large" past MAX_HTML_DEPTH.
 */
export function htmlToText(html: string): MappedText {
  const writer = new MappedTextWriter(html.length);
  const elements = new OpenElements(() => writer.lineBreak());
  const nameAt = (start: number, end: number) => html.slice(start, end).toLowerCase();
  const ignore = () => {};
  let tag = "";
  let attribute = "";
  let hidden = false;

  function write(unit: number, start: number, end: number): void {
    if (isBreakHint(unit)) return;
    if (isWhiteSpace(unit) && !elements.preformatted) writer.space();
    else writer.write(unit, start, end);
  }

  const tokenizer = new Tokenizer(
    {},
    {
      ontext(start, end) {
        // The tokenizer reports a tag that the input breaks off in as text from -1.
        if (start < 0 || elements.unseen) return;
        for (let index = start; index < end; index++) write(html.charCodeAt(index), index, index + 1);
      },
      ontextentity(codePoint, end) {
        if (elements.unseen) return;
        const start = html.lastIndexOf("&", end - 1);
        const units = String.fromCodePoint(codePoint);
        for (let index = 0; index < units.length; index++) write(units.charCodeAt(index), start, end);
      },
      onopentagname(start, end) {
        tag = nameAt(start, end);
        hidden = false;
      },
      onattribname(start, end) {
        attribute = nameAt(start, end);
        hidden ||= attribute === "hidden";
      },
      onattribdata(start, end) {
        hidden ||= attribute === "style" && HIDING_STYLE.test(html.slice(start, end));
      },
      // A page that hides its whole body does so only until its scripts have run.
      onopentagend: () => elements.open(tag, hidden && tag !== "body" && tag !== "html"),
      onselfclosingtag() {
        elements.open(tag, hidden);
        if (elements.foreign) elements.close(tag);
      },
      onclosetag: (start, end) => elements.close(nameAt(start, end)),
      isInForeignContext: () => elements.foreign,
      onattribentity: ignore,
      onattribend: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return writer.finish();
}

/** Like <wbr>, a soft hyphen or a zero-width space only says where a word may be broken. */
function isBreakHint(unit: number): boolean {
  return unit === 0xad || unit === 0x200b;
}

/** What HTML folds: space, tab, line feed, form feed and carriage return, but no no-break space. */
function isWhiteSpace(unit: number): boolean {
  return unit === 0x20 || unit === 0x09 || unit === 0x0a || unit === 0x0c || unit === 0x0d;
}
