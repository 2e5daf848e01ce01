import { PREFERRED_WEIGHT } from "../graph/profile.js";
import type { Entity } from "./entity-store.js";

/** An entity's preferred name in a language, or else its label. */
export function labelIn({ graph, label, mentions }: Entity, language: string): string {
  if (language === graph.languages[0]) return label;
  return mentions.find((name) => name.language === language && name.weight >= PREFERRED_WEIGHT)?.text ?? label;
}

/** What the network was trained to encode: a concept's English label, or an item's with its description or types. */
export function entityText(entity: Entity): string {
  const { graph, description, types } = entity;
  const gloss = graph.role === "background" ? description || types.slice(0, 2).join(", ") : "";
  return gloss ? `${labelIn(entity, "en")}: ${gloss}` : labelIn(entity, "en");
}
