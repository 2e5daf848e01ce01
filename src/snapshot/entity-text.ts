import type { Entity } from "./entity-store.js";

/** What the network was trained to encode: a concept's label, or an item's label with its description or types. */
export function entityText({ graph, label, description, types }: Entity): string {
  const gloss = graph.role === "background" ? description || types.slice(0, 2).join(", ") : "";
  return gloss ? `${label}: ${gloss}` : label;
}
