import type { Question } from "./task.js";

export type LaneName = "short" | "medium" | "long" | "bulk";

export interface Lane {
  readonly name: LaneName;
  /** How many of its tasks one worker runs at once. With two, a worker never idles while an answer travels. */
  readonly slots: number;
}

/** Tasks wait only behind others of about their size: a plain ad, a whole page, or a book. */
const REQUEST_LANES = [
  { name: "short", slots: 2, mostCharacters: 1 << 14 },
  { name: "medium", slots: 1, mostCharacters: 1 << 17 },
  { name: "long", slots: 1, mostCharacters: Infinity },
] as const;

export const BULK_LANE: Lane = { name: "bulk", slots: 2 };

/** In order of priority. */
export const LANES: readonly Lane[] = [...REQUEST_LANES, BULK_LANE];

/** Each item of a batch takes a pass of the network and a search, which cost about as much as this much text. */
export const LEAST_ITEM_CHARACTERS = 100;

export function laneFor(characters: number): Lane {
  return REQUEST_LANES.find(({ mostCharacters }) => characters <= mostCharacters)!;
}

/** The measure of a question's work. */
export function charactersOf({ kind, request }: Question): number {
  if (kind === "annotate") return request.text.length + (request.title?.length ?? 0);
  const items = kind === "link" ? request.phrases : kind === "rank" ? request.texts : [];
  return items.reduce((sum, { length }) => sum + Math.max(length, LEAST_ITEM_CHARACTERS), 0);
}
