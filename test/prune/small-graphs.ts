import { afterAll } from "vitest";
import { importGraph } from "../../src/build/import-graph.js";
import { SILENT } from "../../src/build/progress.js";
import type { Profile } from "../../src/graph/profile.js";
import { Embedder } from "../../src/model/embedder.js";
import { builtInFiles } from "../../src/model/encoder-files.js";
import { EntityStore } from "../../src/snapshot/entity-store.js";
import type { Alignment, GraphRole } from "../../src/snapshot/info.js";
import { scratch } from "../support/scratch.js";

export interface Item {
  readonly id: string;
  readonly label?: string;
  readonly description?: string;
  readonly parents?: readonly string[];
  readonly related?: readonly string[];
}

/** Imports graphs into a scratch folder and encodes with the real network. Call it at the top of a file. */
export function smallGraphs() {
  const { path } = scratch();
  const embedder = new Embedder(builtInFiles(), path("vectors.sqlite"));
  afterAll(() => embedder.close());
  let files = 0;
  const newPath = () => path(`${files++}.sqlite`);

  async function storeOf(name: string, role: GraphRole, items: readonly Item[]) {
    const file = newPath();
    const read = async function* () {
      yield* items.map(profileOf);
    };
    await importGraph({ name, role, languages: ["en"], bytes: 0, read }, file, SILENT);
    return new EntityStore(file);
  }

  return { storeOf, newPath, embed: embedder.embed };
}

export function alignmentOf(
  subject: EntityStore,
  from: string,
  object: EntityStore,
  to: string,
  rest: Partial<Alignment> = {},
): Alignment {
  const [a, b] = [subject.entity(subject.numberOf(from)!), object.entity(object.numberOf(to)!)];
  const ends = {
    subject: a.number,
    object: b.number,
    subjectId: from,
    objectId: to,
    subjectLabel: a.label,
    objectLabel: b.label,
  };
  return { ...ends, rank: 1, confidence: 0.9, match: "exact", origin: "predicted", kept: true, ...rest };
}

function profileOf({ id, label = id, description = "", parents = [], related = [] }: Item): Profile {
  const relations = [
    ...parents.map((object) => ({ relation: "P31", object })),
    ...related.map((object) => ({ relation: "related", object })),
  ];
  return {
    id,
    label,
    description,
    kind: null,
    types: [],
    mentions: [{ text: label, weight: 2 }],
    relations,
    matches: [],
  };
}
