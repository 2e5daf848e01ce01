import { Readable } from "node:stream";
import { beforeAll, describe, expect, it } from "vitest";
import type { z } from "zod";
import { type PruneInput, pruneGraph } from "../../src/prune/prune-graph.js";
import { pruneSettings } from "../../src/prune/settings.js";
import type { EntityStore } from "../../src/snapshot/entity-store.js";
import { alignmentOf, type Item, smallGraphs } from "./small-graphs.js";

const { storeOf, embed } = smallGraphs();
const OFF = { enabled: false };
const ids = (prefix: string, count: number) => Array.from({ length: count }, (_, i) => `${prefix}${i}`);
const family = (type: string, count: number): Item[] => [
  { id: type },
  ...ids(`${type}-`, count).map((id) => ({ id, parents: [type] })),
];

/** Every step after the seeds is off, unless the settings name it. */
async function prune(store: EntityStore, input: Partial<PruneInput>, settings: z.input<typeof pruneSettings> = {}) {
  const empty = { domains: [], alignments: [], nearby: new Map(), knownIds: [], seedIds: [], watchIds: [] };
  const result = await pruneGraph({
    ...empty,
    store,
    embed,
    seedTexts: Readable.from([]),
    settings: pruneSettings.parse({ enrich: OFF, pageRank: OFF, resemble: OFF, communities: OFF, ...settings }),
    ...input,
  });
  return { ...result, kept: result.selection.entities.map((number) => store.entity(number).id) };
}

describe("seeds", () => {
  let store: EntityStore;
  let domain: EntityStore;
  beforeAll(async () => {
    domain = await storeOf("crafts", "domain", [{ id: "c" }]);
    store = await storeOf("world", "background", [
      { id: "snake", label: "python", related: ["song", "weld"] },
      { id: "language", label: "Python" },
      { id: "song", label: "Tomorrow" },
      { id: "weld", label: "arc welding" },
      { id: "arc" },
    ]);
  });

  it("come from the top two predictions and any sameAs, but from no rejected pair", async () => {
    const alignments = [
      alignmentOf(domain, "c", store, "weld", { kept: false }),
      alignmentOf(domain, "c", store, "song", { rank: 2, kept: false, origin: "rejected" }),
      alignmentOf(domain, "c", store, "arc", { rank: 3, kept: false }),
      alignmentOf(domain, "c", store, "snake", { rank: 4, origin: "curated" }),
    ];
    expect((await prune(store, { alignments })).kept).toEqual(["snake", "weld"]);
    expect((await prune(store, { alignments, seedIds: ["arc"] }, { targetSize: 2 })).kept).toEqual(["snake", "arc"]);
  });

  it.each([
    ["the longest name, and no title for a plain word", ["Start arc welding tomorrow."], 1, ["weld"]],
    ["the namesake that is nearest to the domain", ["We use Python."], 1, ["language"]],
    ["names that come often enough", ["Python and arc welding.", "More arc welding."], 2, ["weld"]],
  ])("from documents are %s", async (_, texts, leastMentions, expected) => {
    const nearby = new Map([[store.numberOf("language")!, 0.9]]);
    const { kept } = await prune(store, { seedTexts: Readable.from(texts), nearby }, { seeds: { leastMentions } });
    expect(kept).toEqual(expected);
  });

  it("that the graph lacks, or that do not fit, are noted", async () => {
    const { kept, notes } = await prune(store, { seedIds: ["weld", "Q0", "arc"], knownIds: ["Q1"] }, { targetSize: 1 });
    expect(kept).toEqual(["weld"]);
    expect(notes).toEqual([
      { problem: "seed id that is not in the graph", count: 1, examples: ["Q0"] },
      { problem: "seed id beyond the target size", count: 1, examples: ["arc"] },
    ]);
  });

  it("are needed, unless the whole graph fits", async () => {
    await expect(prune(store, {}, { targetSize: 2, resemble: {} })).rejects.toThrow("Pruning has no seeds");
    expect((await prune(store, { settings: pruneSettings.parse({}) })).kept).toHaveLength(5);
  });
});

describe("the graph's steps", () => {
  let store: EntityStore;
  beforeAll(async () => {
    const bridge = { id: "bridge", label: "Bird-0", related: ["tool-0"], parents: ["job"] };
    store = await storeOf("world", "background", [
      ...family("tool", 10),
      ...family("job", 19),
      ...family("bird", 12),
      bridge,
    ]);
  });
  const seedIds = [...ids("tool-", 5), ...ids("job-", 4), "bird-0"];

  it.each([
    [{ types: 1 }, 99, ["tool"]],
    [{}, 99, ["tool", "job"]],
    [{ leastSeedShare: 0 }, 99, ["tool", "job", "bird"]],
    [{ leastChildren: 11 }, 99, ["job"]],
    [{ mostChildren: 19 }, 99, ["tool"]],
    [{ leastSeedShare: 0 }, 26, ["tool", "bird"]],
  ])("enrichment with %j and a target of %i adds the children of %j", async (enrich, targetSize, expected) => {
    const settings = { targetSize, enrich: { leastChildren: 5, leastSeedShare: 0.1, ...enrich } };
    const { types, kept } = await prune(store, { seedIds }, settings);
    expect(types.map(({ id }) => id)).toEqual(expected);
    for (const type of expected) expect(kept).toContain(`${type}-9`);
  });

  it("PageRank follows edges either way, and each step is measured", async () => {
    const input = { seedIds: ["tool-0", "bird-0"], watchIds: ["tool", "job-3", "Q0"] };
    const { kept, steps, recallOn } = await prune(store, input, { targetSize: 5, pageRank: {} });
    expect(kept).toEqual(["tool", "tool-0", "bird", "bird-0", "bridge"]);
    expect(recallOn).toEqual({ source: "watch list", entities: 2 });
    expect(steps).toMatchObject([
      { name: "listed ids", size: 2, added: 2, recall: 0, averagePopulation: null, cohesion: 2, conductance: null },
      { name: "PageRank", size: 5, added: 3, recall: 0.5, averagePopulation: 2.5, cohesion: 2, conductance: 21 / 3 },
    ]);
  });

  it("PageRank at a fixed rho still keeps to the target", async () => {
    const { kept } = await prune(store, { seedIds: ["tool-1"] }, { targetSize: 2, pageRank: { rhoPerSeed: 1e-6 } });
    expect(kept).toEqual(["tool", "tool-1"]);
  });

  const divide = (exclude: string[], seedIds: string[] = []) =>
    prune(store, { seedIds }, { resemble: {}, communities: { resolution: 1, exclude } });

  it("communities are named by their central members, the same each time", async () => {
    const { selection, communities } = await divide([]);
    expect(communities.map(({ central, size }) => [central[0]!.id, size])).toEqual([
      ["job", 20],
      ["bird", 13],
      ["tool", 12],
    ]);
    expect(communities[1]!.name).toBe("bird · bird-0 · bird-1");
    expect((await divide([])).selection).toEqual(selection);
  });

  it.each(["bird-3", "BIRD-3"])("the community of %s is dropped, except for listed ids", async (member) => {
    const { kept, communities, selection, notes } = await divide([member, "fish"], ["bird-1"]);
    expect(kept.filter((id) => id.startsWith("bird"))).toEqual(["bird-1"]);
    expect(communities.map(({ excluded }) => excluded)).toEqual([false, true, false]);
    expect(selection.communities).toHaveLength(2);
    expect(notes).toMatchObject([{ examples: ["fish"] }]);
  });

  it("a label that is in two communities is refused", async () => {
    await expect(divide(["Bird-0"])).rejects.toThrow(/several communities.*bridge \(tool/);
  });
});

describe("resemblance, on a graph without edges", () => {
  const organs = ["heart", "lung", "liver", "kidney", "skin", "brain", "bone", "eye", "ear", "stomach"];
  const ailments = ["infection", "cancer", "injury", "failure", "inflammation", "cyst", "abscess", "ulcer"];
  const places = ["Ash", "Elm", "Oak", "Fox", "Mill", "King", "Red", "West", "Stone", "Wood", "Marsh", "Hay"];
  const wanted = organs.flatMap((organ) =>
    ailments.map((ailment) => ({ id: `${organ} ${ailment}`, description: "medical condition" })),
  );
  const others = places.flatMap((a) =>
    places.map((b) => ({ id: `${a}${b.toLowerCase()}`, description: `village near ${b}ton` })),
  );
  const wantedIds = wanted.map(({ id }) => id);
  let store: EntityStore;
  beforeAll(async () => {
    store = await storeOf("world", "background", [...others, ...wanted]);
  });

  it("learns another domain from its alignment alone, and encodes only a shortlist", async () => {
    const domain = await storeOf("medicine", "domain", [{ id: "c", label: "heart infection" }]);
    const alignments = wantedIds.filter((_, i) => i % 7 === 0).map((id) => alignmentOf(domain, "c", store, id));
    const texts = new Set<string>();
    const counting: typeof embed = (batch) => {
      for (const text of batch) texts.add(text);
      return embed(batch);
    };
    const settings = pruneSettings.parse({ targetSize: wanted.length });
    const { kept, recallOn, communities } = await prune(store, {
      domains: [domain],
      alignments,
      embed: counting,
      settings,
    });
    expect(kept).toEqual(wantedIds);
    expect(texts.size).toBeLessThanOrEqual(settings.resemble.shortlist * wanted.length);
    expect([recallOn, communities]).toEqual([null, []]);
  });

  it.each([
    [OFF, 0],
    [{}, 1],
  ])("with %j, recall on held-out known items is %d, and they are kept in the end", async (resemble, recall) => {
    const settings = { targetSize: wanted.length + 1, seeds: { heldOutShare: 0.5 }, resemble };
    const { kept, steps, recallOn } = await prune(store, { knownIds: wantedIds }, settings);
    expect(recallOn?.source).toBe("held-out known items");
    expect([steps[0]!.recall, steps.at(-1)!.recall]).toEqual([0, recall]);
    expect(kept).toEqual(expect.arrayContaining(wantedIds));
    expect(kept.length).toBeLessThanOrEqual(settings.targetSize);
  });
});

describe("settings", () => {
  it.each([
    { targetSize: 0 },
    { pagerank: {} },
    { enrich: { leastChildren: 20, mostChildren: 10 } },
    { communities: { enabled: false, exclude: ["Q5"] } },
  ])("refuse %j", (settings) => {
    expect(pruneSettings.safeParse(settings).success).toBe(false);
  });
});
