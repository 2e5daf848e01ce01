import { type Concepts, DESCRIPTION_RANKS, isRetired, NAME_RANKS } from "./concepts.js";
import { type Bytes, faultAt } from "./decode-text.js";
import { applyEscoFacts, type EscoClass, escoClassOf } from "./esco-model.js";
import { readTable } from "./table.js";

export interface TableInput {
  readonly name: string;
  readonly bytes: Bytes;
  /** Empty where the file's name does not tell. */
  readonly language: string;
}

export interface EscoTable {
  /** Whether its content differs from one language's download to the next. */
  readonly translated: boolean;
  readonly read: (input: TableInput, concepts: Concepts) => Promise<void>;
}

/** The tables that are read, by their file's name in lower case, without language and extension. */
export const ESCO_TABLES: ReadonlyMap<string, EscoTable> = new Map([
  ["occupations", conceptTable("occupation")],
  ["iscogroups", conceptTable("ISCO group")],
  ["skills", conceptTable("skill")],
  ["skillgroups", conceptTable("skill group")],
  ["broaderrelationsoccpillar", { translated: false, read: readBroader }],
  ["broaderrelationsskillpillar", { translated: false, read: readBroader }],
  ["occupationskillrelations", skillRelationTable("occupationUri", "skillUri")],
  ["skillskillrelations", skillRelationTable("originalSkillUri", "relatedSkillUri")],
  ["digcompskillscollection", collectionTable("DigComp")],
  ["digitalskillscollection", collectionTable("digital")],
  ["greenskillscollection", collectionTable("green")],
  ["languageskillscollection", collectionTable("language")],
  ["researchoccupationscollection", collectionTable("research")],
  ["researchskillscollection", collectionTable("research")],
  ["transversalskillscollection", collectionTable("transversal")],
]);

/** The official tables that add nothing to the others. */
export const UNUSED_TABLES: readonly string[] = ["conceptschemes", "dictionary", "greenshareocc", "skillshierarchy"];

const CLASS_BY_TYPE = new Map<string, EscoClass>([
  ["occupation", "occupation"],
  ["iscogroup", "ISCO group"],
  ["knowledgeskillcompetence", "skill"],
  ["skillgroup", "skill group"],
]);

const CONCEPT_COLUMNS = {
  required: named("conceptUri", "preferredLabel"),
  optional: {
    ...named("conceptType", "skillType", "reuseLevel", "iscoGroup", "inScheme", "status"),
    ...named("altLabels", "hiddenLabels", "description", "definition", "scopeNote"),
  },
};

/** A table of concepts. Without a class of its own, each row's type or IRI gives it. */
export function conceptTable(tableClass?: EscoClass): EscoTable {
  async function read({ name, bytes, language }: TableInput, concepts: Concepts) {
    for await (const { line, fields } of readTable(bytes, name, CONCEPT_COLUMNS)) {
      const { conceptUri: id, skillType, reuseLevel, iscoGroup } = fields;
      const escoClass = CLASS_BY_TYPE.get(fields.conceptType.toLowerCase()) ?? tableClass ?? escoClassOf(id);
      if (!id || !escoClass) throw faultAt(name, line, "the row has no ESCO conceptUri. Complete or remove it.");
      const concept = concepts.of(id);
      concept.names.push({ text: fields.preferredLabel, language, rank: NAME_RANKS.preferred });
      for (const [cell, rank] of [
        [fields.altLabels, NAME_RANKS.alternative],
        [fields.hiddenLabels, NAME_RANKS.hidden],
      ] as const) {
        for (const text of cell.split(/[\r\n]| \| /)) if (text) concept.names.push({ text, language, rank });
      }
      for (const column of ["description", "definition", "scopeNote"] as const) {
        const text = fields[column];
        if (text) concept.descriptions.push({ text, language, rank: DESCRIPTION_RANKS[column] });
      }
      // The first language's file is read first, and it decides: the others may be of older releases.
      if (concept.kind) continue;
      applyEscoFacts(concept, { escoClass, skillType, reuseLevel, schemes: fields.inScheme.split(/[\s,|]+/) });
      if (iscoGroup) concept.isco = iscoGroup.padStart(4, "0");
      concept.deprecated = isRetired(fields.status);
    }
  }
  return { translated: true, read };
}

async function readBroader({ name, bytes }: TableInput, concepts: Concepts) {
  for await (const { line, fields } of readTable(bytes, name, { required: named("conceptUri", "broaderUri") })) {
    relate(concepts, [fields.conceptUri, "broader", fields.broaderUri], name, line);
  }
}

function skillRelationTable(subject: string, object: string): EscoTable {
  async function read({ name, bytes }: TableInput, concepts: Concepts) {
    const required = { subject: [subject], object: [object], need: ["relationType"] };
    for await (const { line, fields } of readTable(bytes, name, { required })) {
      const need = fields.need.toLowerCase();
      if (need !== "essential" && need !== "optional") {
        throw faultAt(name, line, 'relationType is neither "essential" nor "optional". Correct or remove the row.');
      }
      relate(
        concepts,
        [fields.subject, need === "essential" ? "essentialSkill" : "optionalSkill", fields.object],
        name,
        line,
      );
    }
  }
  return { translated: false, read };
}

function collectionTable(collection: string): EscoTable {
  async function read({ name, bytes }: TableInput, concepts: Concepts) {
    for await (const { fields } of readTable(bytes, name, { required: named("conceptUri") })) {
      concepts.get(fields.conceptUri)?.types.push(collection);
    }
  }
  return { translated: false, read };
}

function relate(concepts: Concepts, [subject, relation, object]: [string, string, string], name: string, line: number) {
  if (!subject || !object) throw faultAt(name, line, "the row lacks one of its two URIs. Complete or remove it.");
  // Taking the id from the concept shares one string among all the relations that point at it.
  concepts.of(subject).relations.push({ relation, object: concepts.get(object)?.id ?? object });
}

function named<Column extends string>(...columns: Column[]): Record<Column, string[]> {
  return Object.fromEntries(columns.map((column) => [column, [column as string]])) as Record<Column, string[]>;
}
