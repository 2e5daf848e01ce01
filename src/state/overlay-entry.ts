import { z } from "zod";
import { KINDS } from "../graph/profile.js";
import { tidy } from "../sources/concepts.js";
import { plainId } from "../sources/ids.js";

/** ESCO's longest label has under 170 characters, and all of ESCO has about 130,000 English names. */
const MAX_NAME_LENGTH = 200;
const MAX_ID_LENGTH = 500;
const MAX_DESCRIPTION_LENGTH = 2000;
const MAX_ALIASES_IN_ENTITY = 100;
export const MAX_OVERLAY_ENTRIES = 200_000;

export const ENTRY_TYPES = ["alias", "entity", "block"] as const;
export type EntryType = (typeof ENTRY_TYPES)[number];

const line = (longest: number) =>
  z
    .string({ error: ({ input }) => (input === undefined ? "is missing" : undefined) })
    .max(longest)
    // SQLite cannot store half a surrogate pair.
    .overwrite((text) => tidy(text.replace(/\p{Cs}/gu, "\ufffd")));
const name = line(MAX_NAME_LENGTH).regex(/[\p{L}\p{N}]/u, "a name needs a letter or a digit");
const id = line(MAX_ID_LENGTH).min(1).overwrite(plainId);
const kg = z.string().max(64).optional().describe("The entity's graph. Needed only where two graphs have the id.");

/** An entry as people give it. */
export const newEntry = z.discriminatedUnion(
  "type",
  [
    z.strictObject({ type: z.literal("alias"), text: name, id, kg }).describe("These words always mean this entity."),
    z
      .strictObject({
        type: z.literal("entity"),
        label: name,
        id: id.optional().describe("Defaults to `own:` and the label's words."),
        kind: z.enum(KINDS).nullish(),
        description: line(MAX_DESCRIPTION_LENGTH).optional(),
        aliases: z.array(name).max(MAX_ALIASES_IN_ENTITY).optional(),
      })
      .describe("An entity of your own, in the graph `own`. It replaces one with the same id."),
    z
      .strictObject({ type: z.literal("block"), text: name.nullish(), id, kg })
      .describe("These words, or without them any words, never mean this entity."),
  ],
  { error: ({ code }) => (code === "invalid_union" ? "must be alias, entity or block" : undefined) },
);
export type NewEntry = z.output<typeof newEntry>;

const stored = { number: z.int().describe("Names the entry, for removal."), id: z.string(), kg: z.string() };

export const overlayEntry = z.discriminatedUnion("type", [
  z.object({ type: z.literal("alias"), text: z.string(), ...stored }),
  z.object({
    type: z.literal("entity"),
    label: z.string(),
    kind: z.enum(KINDS).nullable(),
    description: z.string(),
    ...stored,
  }),
  z.object({ type: z.literal("block"), text: z.string().nullable(), ...stored }),
]);
export type OverlayEntry = z.infer<typeof overlayEntry>;

/** An entry as stored. `text` is an entity's label, and empty for a block of any words. */
export interface EntryRow {
  readonly number: number;
  readonly type: EntryType;
  readonly kg: string;
  readonly id: string;
  readonly text: string;
  readonly kind: (typeof KINDS)[number] | null;
  readonly description: string;
}

export function entryOf({ number, type, kg, id, text, kind, description }: EntryRow): OverlayEntry {
  if (type === "entity") return { number, type, label: text, id, kg, kind, description };
  return type === "alias" ? { number, type, text, id, kg } : { number, type, text: text || null, id, kg };
}

/** An entry's words, whatever its type. */
export function wordsOf(entry: OverlayEntry): string {
  return entry.type === "entity" ? entry.label : (entry.text ?? "");
}
