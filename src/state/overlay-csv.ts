import { stringify } from "csv-stringify/sync";
import { ApexError } from "../errors.js";
import { type Bytes, faultAt } from "../sources/decode-text.js";
import { guarded, unguarded } from "../sources/formula-cells.js";
import { kindNamed } from "../sources/kinds.js";
import { readTable, type TableRow } from "../sources/table.js";
import type { PlacedEntry } from "./overlay-edits.js";
import { MAX_OVERLAY_ENTRIES, newEntry, type OverlayEntry, wordsOf } from "./overlay-entry.js";

const HEADER = ["type", "text", "id", "kg", "kind", "description"];

const COLUMNS = {
  // Only a file that calls its words aliases may lack `type`, or a misspelt header would turn blocks into aliases.
  required: { typeOrAlias: ["type", "alias"] },
  optional: {
    type: ["type"],
    text: ["text", "alias", "phrase", "label", "name"],
    label: ["label", "name"],
    id: ["id", "uri", "iri", "conceptUri", "entity id", "entity"],
    kg: ["kg", "graph"],
    kind: ["kind"],
    description: ["description"],
  },
};

type Row = TableRow<keyof typeof COLUMNS.optional>;

/** Every entry of a table, or the first fault with its line. `name` is what messages call the file. */
export async function readOverlayCsv(bytes: Bytes, name: string, limit = MAX_OVERLAY_ENTRIES): Promise<PlacedEntry[]> {
  const entries: PlacedEntry[] = [];
  for await (const row of readTable(bytes, name, COLUMNS)) {
    if (row.header.positions.text.length === 0)
      throw faultAt(name, row.header.line, `no column is named "text". The columns are ${HEADER.join(", ")}.`);
    const { data, error } = newEntry.safeParse(inputOf(row));
    if (error) {
      const { path, message } = error.issues[0]!;
      throw faultAt(name, row.line, `${path[0] === "label" ? "text" : String(path[0])}: ${message}.`);
    }
    if (entries.push({ entry: data, place: `${name}, line ${row.line}` }) > limit)
      throw new ApexError(
        "too-large",
        `${name} has more than ${limit.toLocaleString("en")} rows, the most for one import. Split it.`,
      );
  }
  return entries;
}

function inputOf({ fields, header }: Row): unknown {
  const cell = (column: keyof typeof fields) => unguarded(fields[column]) || undefined;
  const type = header.positions.type.length > 0 ? fields.type.toLowerCase() : "alias";
  if (type !== "entity") return { type, text: cell("text"), id: cell("id"), kg: cell("kg")?.toLowerCase() };
  const kind = kindNamed(fields.kind) ?? cell("kind");
  return { type, label: cell("label") ?? cell("text"), id: cell("id"), kind, description: cell("description") };
}

/** The byte order mark makes Excel read the file as UTF-8. */
export function formatOverlayCsv(entries: readonly OverlayEntry[]): string {
  const rows = entries.map((entry) => {
    const { kind, description } = entry.type === "entity" ? entry : { kind: null, description: "" };
    return [entry.type, wordsOf(entry), entry.id, entry.kg, kind ?? "", description].map(guarded);
  });
  // Where a spreadsheet takes the semicolon for its separator, an unquoted one would start a new cell, and so a formula.
  return stringify([HEADER, ...rows], { bom: true, quoted_match: /;/ });
}
