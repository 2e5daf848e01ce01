import type { Profile } from "../../graph/profile.js";
import type { SourceContext } from "../source.js";
import { readEntity, type Selection } from "./entity.js";
import { profileOf } from "./entity-profile.js";
import { JsonCursor } from "./json-cursor.js";

export const NEWLINE = 0x0a;
/** Well above real use: the largest entities take a few megabytes. */
export const MAX_LINE_BYTES = 64 << 20;

export interface Batch {
  /** Whole lines. Only a file's last line may lack its line break. */
  readonly bytes: Uint8Array;
  readonly selection: Selection;
}

/** What a batch holds. Lines count from 1 within it. */
export interface ParsedBatch {
  lines: number;
  entities: number;
  readonly profiles: Profile[];
  readonly notes: [problem: string, example: string][];
  readonly relationNames: [relation: string, name: string][];
  /** Each bracket that has a line to itself, and how many of the batch's entities come before it. */
  readonly brackets: { readonly bracket: string; readonly line: number; readonly entities: number }[];
  /** Why the last line counted could not be read. */
  fault?: string;
}

/** Parses a run of a dump's lines, in whichever thread. */
export function parseBatch({ bytes, selection }: Batch): ParsedBatch {
  const parsed: ParsedBatch = { lines: 0, entities: 0, profiles: [], notes: [], relationNames: [], brackets: [] };
  const context: SourceContext = {
    languages: selection.languages,
    onNote: (...note) => parsed.notes.push(note),
    onRelationName: (...name) => parsed.relationNames.push(name),
  };
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let start = 0; start < buffer.length; ) {
    const newline = buffer.indexOf(NEWLINE, start);
    const end = newline < 0 ? buffer.length : newline;
    const line = trimLine(buffer, start, end);
    parsed.lines++;
    if (end - start > MAX_LINE_BYTES)
      return { ...parsed, fault: `it is longer than the limit of ${MAX_LINE_BYTES >> 20} MiB` };
    start = end + 1;
    if (line.length === 0) continue;
    const bracket = line.length === 1 ? line.toString() : "";
    if (bracket === "[" || bracket === "]") {
      parsed.brackets.push({ bracket, line: parsed.lines, entities: parsed.entities });
      continue;
    }
    try {
      // A dropped item is not read to its end, so a file that was cut inside one would pass for whole.
      if (newline < 0) new JsonCursor(line).skip();
      const profile = profileOf(readEntity(line, selection), context);
      if (profile) parsed.profiles.push(profile);
      parsed.entities++;
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      return { ...parsed, fault: error.message };
    }
  }
  return parsed;
}

const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const SPACES = [...Buffer.from(" \t\r")];
const BEFORE_LINE = new Set([...BYTE_ORDER_MARK, ...SPACES]);
const AFTER_LINE = new Set([...Buffer.from(","), ...SPACES]);

function trimLine(buffer: Buffer, start: number, end: number): Buffer {
  while (start < end && BEFORE_LINE.has(buffer[start]!)) start++;
  while (start < end && AFTER_LINE.has(buffer[end - 1]!)) end--;
  return buffer.subarray(start, end);
}
