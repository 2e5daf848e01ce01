import { type Bytes, decodeText, MAX_RECORD_CHARS } from "./decode-text.js";

/** A line's number, from 1, with its value or with what is wrong with it. A fault never quotes the line. */
export type JsonLine =
  | { readonly line: number; readonly value: unknown; readonly fault?: undefined }
  | { readonly line: number; readonly value?: undefined; readonly fault: string };

/** Every line of a JSON Lines stream that is not blank. The caller decides whether a fault ends the reading. */
export function readJsonLines(bytes: Bytes, maxLineChars = MAX_RECORD_CHARS): AsyncGenerator<JsonLine> {
  return splitJsonLines(decodeText(bytes), JSON.parse, maxLineChars);
}

/** The same for text that is decoded already, with a parser that throws where a line is not JSON. */
export async function* splitJsonLines(
  texts: AsyncIterable<string>,
  parse: (json: string) => unknown,
  maxLineChars = MAX_RECORD_CHARS,
): AsyncGenerator<JsonLine> {
  let line = 1;
  /** The line so far, or null while the rest of a line that is too long goes by. */
  let pending: string | null = "";
  let afterReturn = false;
  for await (const text of texts) {
    if (!text) continue;
    const parts: string[] = (afterReturn && text.startsWith("\n") ? text.slice(1) : text).split(/\r\n?|\n/);
    afterReturn = text.endsWith("\r");
    for (const [index, part] of parts.entries()) {
      if (index > 0) {
        if (pending?.trim()) yield parseLine(pending, line, parse);
        pending = "";
        line++;
      }
      if (pending === null) continue;
      pending += part;
      if (pending.length > maxLineChars) {
        pending = null;
        const limit = maxLineChars.toLocaleString("en");
        yield { line, fault: `the line has over ${limit} characters. Put one JSON value on each line.` };
      }
    }
  }
  if (pending?.trim()) yield parseLine(pending, line, parse);
}

function parseLine(text: string, line: number, parse: (json: string) => unknown): JsonLine {
  try {
    // Trimming also removes the byte-order marks inside files that were joined together.
    return { line, value: parse(text.trim()) };
  } catch {
    const isListItem = text.trimStart().startsWith("[") || text.trimEnd().endsWith(",");
    const hint = isListItem
      ? "with no array around them and no commas between"
      : "and check that the file is not cut off";
    return { line, fault: `it is not valid JSON. Put one whole JSON value on each line, ${hint}.` };
  }
}
