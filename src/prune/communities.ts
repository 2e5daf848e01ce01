import { createRequire } from "node:module";
import { ApexError } from "../errors.js";
import { type Adjacency, degree, neighboursOf } from "../graph/adjacency.js";
import type { EntityStore } from "../snapshot/entity-store.js";
import { nameKey } from "../text/name-key.js";
import { seededRandom } from "./random.js";
import type { PruneSettings } from "./settings.js";

export interface FoundCommunity {
  readonly name: string;
  /** The most central first. */
  readonly members: readonly number[];
}

const LABELS_A_NAME = 3;
const LOUVAIN_SEED = 1;
/** More than Wikidata has for any name. */
const MOST_NAMESAKES = 10_000;

/** The Louvain communities of a part of a graph, the largest first. An entity without an edge inside is in none. */
export function findCommunities(
  store: EntityStore,
  graph: Adjacency,
  kept: ReadonlySet<number>,
  { resolution, leastSize }: PruneSettings["communities"],
): FoundCommunity[] {
  const communityOf = louvain(graph, kept, resolution);
  const groups = new Map<number, { member: number; centrality: number }[]>();
  for (const [member, community] of communityOf) {
    const inside = neighboursOf(graph, member).filter((other) => communityOf.get(other) === community).length;
    if (!groups.has(community)) groups.set(community, []);
    // Edges inside, times their share of all its edges: a hub of the whole graph, such as "human", says little.
    groups.get(community)!.push({ member, centrality: inside ** 2 / degree(graph, member) });
  }
  return [...groups.values()]
    .filter((group) => group.length >= leastSize)
    .map((group) => group.sort((a, b) => b.centrality - a.centrality).map(({ member }) => member))
    .sort((a, b) => b.length - a.length)
    .map((members) => ({ name: nameOf(store, members), members }));
}

/** The community of the entity with this id or label, if there is one. */
export function communityNamed(
  store: EntityStore,
  communities: readonly FoundCommunity[],
  member: string,
): FoundCommunity | undefined {
  const graph = store.info.graphs[0]!;
  const holding = (entity: number) => communities.find(({ members }) => members.includes(entity));
  const byId = store.numberOf(member);
  if (byId !== undefined) return holding(byId);
  const matches = graph.languages
    .flatMap((language) => store.namesakes(nameKey(member), language, graph, MOST_NAMESAKES))
    .map(({ entity }) => store.entity(entity))
    .filter(({ label }) => label.toLowerCase() === member.toLowerCase())
    .flatMap(({ id, number }) => {
      const community = holding(number);
      return community ? [{ id, community }] : [];
    });
  if (matches.some(({ community }) => community !== matches[0]!.community)) {
    const choices = new Set(matches.map(({ id, community }) => `${id} (${community.name})`));
    const fault = `"${member}" in communities.exclude is the label of members of several communities.`;
    throw new ApexError("invalid-config", `${fault} Give the id of one: ${[...choices].join(", ")}.`);
  }
  return matches[0]?.community;
}

/** Only the kept part becomes a graphology graph, and in a fixed order, on which Louvain's result depends. */
function louvain(graph: Adjacency, kept: ReadonlySet<number>, resolution: number): Map<number, number> {
  // Both packages are CommonJS with the types of ES modules, which only `require` reconciles.
  const require = createRequire(import.meta.url);
  const { UndirectedGraph } = require("graphology") as typeof import("graphology");
  const detect = require("graphology-communities-louvain") as typeof import("graphology-communities-louvain").default;
  const cluster = new UndirectedGraph();
  for (const member of Uint32Array.from(kept).sort()) {
    for (const other of neighboursOf(graph, member))
      if (other > member && kept.has(other)) cluster.mergeEdge(member, other);
  }
  const found = detect(cluster, { resolution, getEdgeWeight: null, rng: seededRandom(LOUVAIN_SEED) });
  return new Map(Object.entries(found).map(([member, community]) => [Number(member), community]));
}

function nameOf(store: EntityStore, members: readonly number[]): string {
  const labels = new Set<string>();
  for (const member of members) if (labels.add(store.entity(member).label).size === LABELS_A_NAME) break;
  return [...labels].join(" · ");
}
