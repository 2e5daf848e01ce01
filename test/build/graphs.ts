import { parseBuildConfig } from "../../src/build/config.js";
import { dataFolder } from "../../src/build/data-folder.js";

export const SKILL = "http://data.europa.eu/esco/skill/";

/** Small graphs in the real formats. */
export const SKILLS_CSV = [
  "conceptType,conceptUri,skillType,preferredLabel,altLabels,description",
  `KnowledgeSkillCompetence,${SKILL}1,knowledge,Python (computer programming),,Programming in Python.`,
  `KnowledgeSkillCompetence,${SKILL}2,knowledge,beekeeping,apiculture,Keeping honey bees in hives.`,
  `KnowledgeSkillCompetence,${SKILL}3,skill/competence,weld metal,,Join metal parts by melting them.`,
].join("\n");

export function item(id: string, label: string, description: string, parent?: string) {
  const term = (value: string) => ({ en: { language: "en", value } });
  const value = { "entity-type": "item", id: parent };
  const mainsnak = { snaktype: "value", property: "P31", datavalue: { type: "wikibase-entityid", value } };
  const claims = parent ? { P31: [{ type: "statement", rank: "normal", mainsnak }] } : {};
  return { type: "item", id, labels: term(label), descriptions: term(description), claims };
}

export const ITEMS = [
  item("Q28865", "Python", "general-purpose programming language", "Q9143"),
  item("Q9143", "programming language", "language for giving instructions to a computer"),
  item("Q271218", "Python", "genus of large snakes"),
  item("Q176353", "beekeeping", "care of honey bee colonies"),
  item("Q90", "Paris", "capital of France"),
];

export function dumpOf(items: readonly object[]) {
  return `[\n${items.map((entity) => JSON.stringify(entity)).join(",\n")}\n]\n`;
}

/** A config and options for `build`, in a data folder of its own. */
export function buildIn(folder: string, config: object, options: object = {}) {
  return [parseBuildConfig(config), { folder: dataFolder(folder), ...options }] as const;
}
