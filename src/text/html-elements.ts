import { ApexError } from "../errors.js";

/** Real pages nest under 100 deep, and reach a few thousand where an editor never closes its tags. */
export const MAX_HTML_DEPTH = 50_000;

const names = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

// These lists follow the HTML standard's "Parsing" and "Rendering" chapters.
const VOID = names("area base basefont br col embed frame hr img input keygen link meta param source track wbr");
const PARAGRAPH_ENDERS = names(`address article aside blockquote center dd details dialog dir div dl dt fieldset
  figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li listing main menu nav ol p plaintext pre search
  section summary table ul xmp`);
const OTHER_BLOCKS = names("body br caption legend option select tbody td textarea tfoot th thead tr");
const PREFORMATTED = names("listing plaintext pre textarea xmp");
/** `head` is absent: all it may hold is listed or void, and anything else ends it, whether or not it is closed. */
const UNSEEN = names("datalist iframe nav noembed noframes noscript script style svg template title");

/** Start tags that end an element whose end tag is optional, unless one of `within` has been opened since. */
const CELL = { ends: ["td", "th"], within: ["table"] };
const DEFINITION = { ends: ["dd", "dt"], within: ["dl"] };
const IMPLIED_ENDS = new Map([
  ["li", { ends: ["li"], within: ["ul", "ol", "menu", "nav"] }],
  ["dd", DEFINITION],
  ["dt", DEFINITION],
  ["td", CELL],
  ["th", CELL],
  ["tr", { ends: ["tr"], within: ["table"] }],
  ["option", { ends: ["option"], within: ["select"] }],
]);

function isBlock(name: string): boolean {
  return PARAGRAPH_ENDERS.has(name) || OTHER_BLOCKS.has(name);
}

/**
 * The elements open at a place in a page. htmlparser2's own Parser takes time in proportion to the depth for each tag,
 * which makes a page of unclosed tags quadratic; here a tag takes constant time, amortised.
 */
export class OpenElements {
  readonly #stack: { name: string; unseen: boolean; preformatted: boolean }[] = [];
  readonly #depthsByName = new Map<string, number[]>();

  /** `onBlockEdge` is called wherever a block that is seen starts or ends. */
  constructor(private readonly onBlockEdge: () => void) {}

  get unseen(): boolean {
    return this.#stack.at(-1)?.unseen ?? false;
  }

  get preformatted(): boolean {
    return this.#stack.at(-1)?.preformatted ?? false;
  }

  /** Inside SVG and MathML, `/>` closes an element. */
  get foreign(): boolean {
    return this.#innermost(["svg", "math"]) > this.#depthOf("foreignobject");
  }

  open(name: string, hidden: boolean): void {
    if (PARAGRAPH_ENDERS.has(name)) {
      this.#closeUnless(["svg", "math"], ["foreignobject"]);
      this.#closeUnless(["p"], ["button", "foreignobject", "noscript", "template"]);
    }
    const implied = IMPLIED_ENDS.get(name);
    if (implied) this.#closeUnless(implied.ends, [...implied.within, "template"]);

    const unseen = hidden || this.unseen || UNSEEN.has(name);
    // A menu is left out although a browser shows it, so it still parts the words around it.
    if (isBlock(name) && !hidden && !this.unseen) this.onBlockEdge();
    if (VOID.has(name)) return;
    if (this.#stack.length === MAX_HTML_DEPTH) {
      throw new ApexError(
        "too-large",
        `The HTML nests more than ${MAX_HTML_DEPTH} elements deep. Close its tags, or send the ad as plain text.`,
      );
    }
    if (!this.#depthsByName.has(name)) this.#depthsByName.set(name, []);
    this.#depthsByName.get(name)!.push(this.#stack.length);
    this.#stack.push({ name, unseen, preformatted: this.preformatted || PREFORMATTED.has(name) });
  }

  close(name: string): void {
    const depth = this.#depthOf(name);
    if (depth >= 0) this.#closeFrom(depth);
    // Ads are often cut out of a page, so the end of a block counts even without its start.
    else if (isBlock(name) && !this.unseen) this.onBlockEdge();
  }

  #closeUnless(ends: readonly string[], within: readonly string[]): void {
    const depth = this.#innermost(ends);
    if (depth > this.#innermost(within)) this.#closeFrom(depth);
  }

  #closeFrom(depth: number): void {
    while (this.#stack.length > depth) {
      const { name, unseen } = this.#stack.pop()!;
      this.#depthsByName.get(name)!.pop();
      if (isBlock(name) && !unseen) this.onBlockEdge();
    }
  }

  #innermost(names: readonly string[]): number {
    return names.reduce((deepest, name) => Math.max(deepest, this.#depthOf(name)), -1);
  }

  #depthOf(name: string): number {
    return this.#depthsByName.get(name)?.at(-1) ?? -1;
  }
}
