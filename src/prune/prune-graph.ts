import { ApexError } from "../errors.js";
import { buildAdjacency } from "../graph/adjacency.js";
import type { Embed } from "../model/embedder.js";
import { edgesOf } from "../snapshot/edges.js";
import type { EntityStore } from "../snapshot/entity-store.js";
import type { Alignment, Note } from "../snapshot/info.js";
import type { Selection } from "../snapshot/snapshot-writer.js";
import { communityNamed, type FoundCommunity, findCommunities } from "./communities.js";
import { documentSeeds } from "./document-seeds.js";
import { type EnrichedType, enrich } from "./enrich.js";
import { Growth, type StepName, type StepReport } from "./growth.js";
import { pageRankCluster } from "./pagerank.js";
import { resemble } from "./resemble/resemble.js";
import { alignmentSeeds, holdOut, resolveIds } from "./seeds.js";
import type { PruneSettings } from "./settings.js";

export interface PruneInput {
  /** The imported background graph. */
  readonly store: EntityStore;
  readonly domains: readonly EntityStore[];
  /** Their objects are numbers in `store`. */
  readonly alignments: readonly Alignment[];
  /** The best cosine with a concept, for the entities that alignment compared with one. */
  readonly nearby: ReadonlyMap<number, number>;
  /** The items that the model saw in training. */
  readonly knownIds: readonly string[];
  readonly seedIds: readonly string[];
  /** Plain documents of the domain. */
  readonly seedTexts: AsyncIterable<string>;
  /** Entities to measure recall on. They steer nothing. */
  readonly watchIds: readonly string[];
  readonly embed: Embed;
  readonly settings: PruneSettings;
  readonly onStep?: (name: StepName) => void;
}

export interface CommunityReport {
  readonly name: string;
  readonly size: number;
  /** Any of these names the community in `communities.exclude`. */
  readonly central: readonly { readonly id: string; readonly label: string }[];
  readonly excluded: boolean;
}

/** Plain data, which survives JSON. */
export interface PruneReport {
  /** How many entities the graph had. */
  readonly entities: number;
  readonly recallOn: { readonly source: "watch list" | "held-out known items"; readonly entities: number } | null;
  readonly steps: readonly StepReport[];
  readonly types: readonly EnrichedType[];
  readonly communities: readonly CommunityReport[];
  /** Settings that had no effect, which the user should hear of. */
  readonly notes: readonly Note[];
}

export interface PruneResult extends PruneReport {
  readonly selection: Selection;
}

const CENTRAL_MEMBERS = 5;
const EXAMPLES_A_NOTE = 5;

/** Chooses the part of a background graph that a domain needs. */
export async function pruneGraph(input: PruneInput): Promise<PruneResult> {
  const { store, settings } = input;
  const info = store.info.graphs[0]!;
  const listed = resolveIds(store, input.seedIds);
  const watched = resolveIds(store, input.watchIds);
  const known = resolveIds(store, settings.seeds.known ? input.knownIds : []).found;
  const withheld = input.watchIds.length === 0;
  const fits = listed.found.length + known.length <= settings.targetSize;
  const heldOut = new Set(withheld && fits ? holdOut(store, known, settings.seeds.heldOutShare) : []);
  for (const number of listed.found) heldOut.delete(number);
  const watch = { entities: withheld ? [...heldOut] : watched.found, withheld };

  const graph = buildAdjacency(info.last + 1, edgesOf(store, info));
  const growth = new Growth(store, graph, settings.targetSize, watch, input.onStep);
  const shown = known.filter((number) => !heldOut.has(number));
  const guessed = await plant(input, growth, listed.found, shown);
  const types = await grow(input, growth, [...listed.found, ...shown], guessed);
  await growth.restore();
  const { communities, excluded, unmatched } = await divide(input, growth, listed.found);

  const source = withheld ? "held-out known items" : "watch list";
  return {
    selection: {
      entities: [...growth.kept].sort((a, b) => a - b),
      communities: communities.filter((community) => !excluded.has(community)),
    },
    entities: info.entities,
    recallOn: watch.entities.length > 0 ? { source, entities: watch.entities.length } : null,
    steps: growth.steps,
    types,
    communities: communities.map((community) => reportOf(store, community, excluded.has(community))),
    notes: [
      noteOf("seed id that is not in the graph", listed.missing),
      noteOf(
        "seed id beyond the target size",
        listed.found.slice(settings.targetSize).map((n) => store.entity(n).id),
      ),
      noteOf("watched id that is not in the graph", watched.missing),
      noteOf("excluded id or label that is in no community", unmatched),
    ].filter(({ count }) => count > 0),
  };
}

/** Adds the seeds, the surest first, in case not all fit. Returns those that were only guessed. */
async function plant(input: PruneInput, growth: Growth, listed: number[], known: number[]): Promise<number[]> {
  const { store, settings } = input;
  const { alignmentRanks, leastMentions } = settings.seeds;
  await growth.seed("listed ids", () => listed);
  await growth.seed("known items", () => known);
  const aligned = await growth.seed("alignment", () => alignmentSeeds(input.alignments, alignmentRanks));
  const named = await growth.seed("documents", () =>
    documentSeeds(store, input.seedTexts, input.nearby, leastMentions),
  );
  const { name, entities } = store.info.graphs[0]!;
  if (growth.kept.size === 0 && (entities > settings.targetSize || !settings.resemble.enabled)) {
    const remedy = "Give seed ids or documents, or build with --no-prune.";
    throw new ApexError(
      "invalid-config",
      `Pruning has no seeds: nothing is aligned with ${name} or named in it. ${remedy}`,
    );
  }
  // Documents say what the user reads, so as examples they go before the alignment.
  return [...new Set([...named, ...aligned])];
}

async function grow(input: PruneInput, growth: Growth, sure: number[], guessed: number[]): Promise<EnrichedType[]> {
  const { settings } = input;
  const { kept, graph } = growth;
  let types: EnrichedType[] = [];
  if (settings.enrich.enabled) {
    await growth.step("type enrichment", () => {
      const found = enrich(input.store, kept, growth.room, settings.enrich);
      growth.add(found.entities);
      types = found.types;
    });
  }
  if (settings.pageRank.enabled) {
    await growth.step("PageRank", () => {
      const { alpha, rhoPerSeed, share } = settings.pageRank;
      const targetSize = kept.size + Math.floor(growth.room * (settings.resemble.enabled ? share : 1));
      const { nodes, scores } = pageRankCluster(
        graph,
        kept,
        rhoPerSeed ? { alpha, rhoPerSeed } : { alpha, targetSize },
      );
      growth.add([...nodes.keys()].sort((a, b) => scores[b]! - scores[a]!).map((at) => nodes[at]!));
    });
  }
  if (settings.resemble.enabled) {
    await growth.step("resemblance", async () => {
      const places = settings.targetSize - kept.size;
      growth.add(await resemble({ ...input, sure, guessed, kept }, places, settings.resemble));
    });
  }
  return types;
}

/** Finds the communities and drops the excluded ones, except for the members that the user listed by id. */
async function divide({ store, settings }: PruneInput, growth: Growth, listed: readonly number[]) {
  let communities: FoundCommunity[] = [];
  const excluded = new Set<FoundCommunity>();
  const unmatched: string[] = [];
  if (settings.communities.enabled) {
    await growth.step("communities", () => {
      communities = findCommunities(store, growth.graph, growth.kept, settings.communities);
      for (const member of settings.communities.exclude) {
        const community = communityNamed(store, communities, member);
        if (community) excluded.add(community);
        else unmatched.push(member);
      }
      const spared = new Set(listed);
      for (const { members } of excluded)
        for (const member of members) if (!spared.has(member)) growth.kept.delete(member);
    });
  }
  return { communities, excluded, unmatched };
}

function reportOf(store: EntityStore, { name, members }: FoundCommunity, excluded: boolean): CommunityReport {
  const central = members.slice(0, CENTRAL_MEMBERS).map((member) => store.entity(member));
  return { name, size: members.length, central: central.map(({ id, label }) => ({ id, label })), excluded };
}

function noteOf(problem: string, examples: readonly string[]): Note {
  return { problem, count: examples.length, examples: examples.slice(0, EXAMPLES_A_NOTE) };
}
