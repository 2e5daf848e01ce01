import type { MatchType } from "../graph/profile.js";
import type { Entity } from "../snapshot/entity-store.js";

/** An entity as an alignment names it. */
export type End = Pick<Entity, "number" | "id" | "label">;

export interface Prediction {
  readonly subject: End;
  readonly object: End;
  readonly match: MatchType;
  readonly confidence: number;
}

/** Whether a match of this type can stand as `sameAs`. */
export function isEquivalence(match: string): boolean {
  return match === "exact" || match === "close";
}
