import { ApexError } from "../errors.js";
import { extensionOf, nameOf, readBytes, STANDARD_INPUT } from "./bytes.js";
import { type Bytes, decodeText, MAX_RECORD_CHARS } from "./decode-text.js";
import { splitJsonLines } from "./json-lines.js";

export const INPUT_KINDS = ["jsonl", "text", "html"] as const;
export type InputKind = (typeof INPUT_KINDS)[number];

/** An ad's fields, not yet checked. Their names are in lower case, and those that were null are left out. */
export type AdFields = Readonly<Record<string, unknown>>;

/** An ad as a file has it, or what is wrong with it. `place` names the file and the line. */
export type AdRecord = { readonly place: string; readonly line?: number } & (
  | { readonly value: AdFields; readonly fault?: undefined }
  | { readonly value?: undefined; readonly fault: string }
);

interface Reading {
  /** Defaults to what the file's name says, or else its first characters. */
  readonly kind?: InputKind;
  /** In place of the file's own. */
  readonly bytes?: Bytes;
}

const KIND_OF_EXTENSION = new Map<string, InputKind>([
  ...["jsonl", "ndjson", "json"].map((extension) => [extension, "jsonl"] as const),
  ...["html", "htm", "xhtml"].map((extension) => [extension, "html"] as const),
]);

/** Taken as one text, these would give a result that looks right and is not. */
const UNREADABLE = new Set(["csv", "tsv", "xls", "xlsx", "ods", "parquet", "pdf", "doc", "docx", "odt", "rtf", "zip"]);

/** Enough for `<!doctype html`. */
const TELLING_CHARS = 14;

/** The ads of a file or of standard input: one a line in JSON Lines, or else the whole as one. */
export async function* readAds(
  path: string,
  { kind, bytes = readBytes(path) }: Reading = {},
): AsyncGenerator<AdRecord> {
  const name = nameOf(path);
  const extension = extensionOf(path);
  if (!kind && UNREADABLE.has(extension)) {
    throw new ApexError(
      "invalid-file",
      `${name}: ads are not read from .${extension}. Save them as text, HTML or JSONL.`,
    );
  }
  const { start, texts } = await peek(decodeText(bytes));
  kind ??= KIND_OF_EXTENSION.get(extension) ?? kindOf(start);
  if (kind !== "jsonl") {
    if (start || path !== STANDARD_INPUT) yield { place: name, ...(await wholeAd(texts, kind)) };
    return;
  }
  for await (const { line, value, fault } of splitJsonLines(texts, parseKeepingId)) {
    yield { place: `${name}, line ${line}`, line, ...(fault === undefined ? fieldsOf(value) : { fault }) };
  }
}

/** A first line that is broken JSON still means JSON Lines: as text, all the ads would pass for one. */
function kindOf(start: string): InputKind {
  if (/^(\[\s*)?\{\s*["}]/.test(start)) return "jsonl";
  return /^<(!doctype html|html)/i.test(start) ? "html" : "text";
}

/** The first characters that are not white space, and still the whole text. */
async function peek(rest: AsyncGenerator<string>) {
  const taken: string[] = [];
  let start = "";
  for (let length = 0; start.length < TELLING_CHARS && length <= MAX_RECORD_CHARS; ) {
    const { value, done } = await rest.next();
    if (done) break;
    length += value.length;
    taken.push(value);
    start = (start + value).trimStart();
  }
  async function* texts() {
    try {
      yield* taken.splice(0);
      yield* rest;
    } finally {
      await rest.return(undefined);
    }
  }
  return { start, texts: texts() };
}

async function wholeAd(texts: AsyncIterable<string>, format: InputKind) {
  let text = "";
  for await (const piece of texts) {
    text += piece;
    // Exports leave a stray NUL in a text, but none of the control characters that come with it in a binary file.
    if (piece.includes("\0") && /[^\P{Cc}\0\s]/u.test(piece))
      return { fault: "it is not text. Give text, HTML or JSONL, and unpack it first if packed." };
    if (text.length > MAX_RECORD_CHARS)
      return { fault: "it is too long for one ad. Put one ad on each line, as JSONL." };
  }
  return { value: { text, format } };
}

function fieldsOf(value: unknown): { value: AdFields } | { fault: string } {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    return {
      fault: 'it is not a JSON object. Put one {"id": …, "text": "…"} on each line, with no array around them.',
    };
  }
  const given = Object.entries(value).filter(([, field]) => field !== null);
  const folded = given.map(([name, field]) => [name.trim().toLowerCase(), field]);
  // Of `Text` and `text`, the one that is spelt as documented wins.
  return { value: Object.fromEntries([...folded, ...given.filter(([name], i) => name === folded[i]![0])]) };
}

/** `JSON.parse` rounds a whole number above 2^53, so that two ads could get one id. Such an id is read as a string. */
function parseKeepingId(json: string): unknown {
  const value: unknown = JSON.parse(json);
  const { id } = Object(value);
  if (typeof id === "string" || Number.isSafeInteger(id)) return value;
  // Inside a string, the quotes of this pattern would be escaped.
  const quoted = json.replace(/([{,]\s*"id"\s*:\s*)(-?\d{16,})(?=\s*[,}])/gi, '$1"$2"');
  return quoted === json ? value : JSON.parse(quoted);
}
