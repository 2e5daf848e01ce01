import { importGraph } from "../../src/build/import-graph.js";
import { SILENT } from "../../src/build/progress.js";
import type { Name, Profile } from "../../src/graph/profile.js";
import { seededRandom } from "../../src/prune/random.js";
import { type Entity, EntityStore } from "../../src/snapshot/entity-store.js";
import type { Label } from "./fit-aligner-labels.js";

/** Whole families are taken, so that each concept has its siblings to be mistaken for. */
const FAMILIES_TAKEN = 1 / 3;
/** Of two vocabularies of one field, about half of the concepts are in both, and most of those share a name. */
const SHARES = { inBoth: 0.5, sameName: 0.7, sameLabel: 0.7, described: 0.3 };
const MOST_NAMES = 3;

/**
 * Deals a graph's concepts and their names out to two graphs without kinds, whose true alignment is thus known.
 * It stands in for a domain that nobody has labelled. `path` says where to write each.
 */
export async function splitInHalves(store: EntityStore, path: (name: string) => string) {
  const random = seededRandom(1);
  const families = new Map<number | undefined, boolean>();
  const [subjects, objects] = [new Map<string, Profile>(), new Map<string, Profile>()];
  const parentIds = new Map<string, string[]>();
  for (const entity of store.entities(store.info.graphs[0]!)) {
    const parents = store.parents(entity.number);
    if (!families.has(parents[0])) families.set(parents[0], random() < FAMILIES_TAKEN);
    if (entity.kind === "group" || !families.get(parents[0])) continue;
    const names = entity.mentions.map((name) => ({ name, order: random() })).sort((a, b) => a.order - b.order);
    const deal = () => names.splice(0, Math.min(1 + Math.floor(random() ** 2 * MOST_NAMES), names.length - 1 || 1));
    const [left, right] = [deal(), deal()].map((dealt) => dealt.map(({ name }) => name)) as [Name[], Name[]];
    if (right.length === 0 || random() < SHARES.sameName) {
      right.splice(random() < SHARES.sameLabel ? 0 : 1, 1, left[0]!);
    }
    const lot = (random() - SHARES.inBoth) / (1 - SHARES.inBoth);
    const parentsOf = parents.map((parent) => store.entity(parent).id);
    parentIds.set(entity.id, parentsOf);
    // One side at most has the description, as two vocabularies never share its wording.
    const side = Math.floor(random() / SHARES.described);
    if (lot < 0.5) subjects.set(entity.id, halfOf(entity, left, parentsOf, side === 0));
    if (lot < 0 || lot >= 0.5) objects.set(entity.id, halfOf(entity, right, parentsOf, side === 1));
  }

  const labels = new Map<string, Label>();
  for (const id of subjects.keys()) {
    labels.set(
      id,
      objects.has(id) ? { objectIds: [id], match: "exact" } : { objectIds: parentIds.get(id)!, match: "broad" },
    );
  }
  const write = async (name: string, profiles: ReadonlyMap<string, Profile>) => {
    async function* read() {
      yield* profiles.values();
    }
    await importGraph({ name, role: "domain", languages: ["en"], total: 0, unit: "", read }, path(name), SILENT);
    return new EntityStore(path(name));
  };
  return { subject: await write("left-half", subjects), object: await write("right-half", objects), labels };
}

function halfOf(
  { id, description }: Entity,
  mentions: Name[],
  parents: readonly string[],
  described: boolean,
): Profile {
  return {
    id,
    label: mentions[0]!.text,
    description: described ? description : "",
    kind: null,
    types: [],
    mentions,
    relations: parents.map((object) => ({ relation: "broader", object })),
    matches: [],
  };
}
