import { readFileSync } from "node:fs";
import fc from "fast-check";
import { UndirectedGraph } from "graphology";
import { beforeAll, describe, expect, it } from "vitest";
import { type Adjacency, buildAdjacency, degree, neighboursOf } from "../../src/graph/adjacency.js";
import { type Cluster, pageRankCluster, pageRankOf } from "../../src/prune/pagerank.js";
import { describeWithData, shared } from "../support/shared.js";

const tolerance = 1e-9;
const sum = (values: Iterable<number>) => [...values].reduce((total, value) => total + value, 0);

function graphOf(nodes: number, edges: readonly (readonly number[])[]) {
  return buildAdjacency(nodes, (visit) => {
    for (const [from, to] of edges) visit(from!, to!);
  });
}

function dense(graph: Adjacency, { nodes, scores }: Cluster) {
  const p = new Float64Array(graph.nodes);
  for (const [at, node] of nodes.entries()) p[node] = scores[at]!;
  return p;
}

/** A D^-1 p at one node. */
function inflow(graph: Adjacency, p: Float64Array, node: number) {
  return sum(Array.from(neighboursOf(graph, node), (other) => p[other]! / degree(graph, other)));
}

/** The fixed point of p = max(0, beta (s - rho d) + (1 - beta) A D^-1 p). */
function oracle(graph: Adjacency, seeds: number[], alpha: number, rho: number) {
  const beta = (2 * alpha) / (1 + alpha);
  let p = new Float64Array(graph.nodes);
  for (let round = 0; round < 150; round++) {
    p = p.map((_, node) => {
      const s = seeds.includes(node) && degree(graph, node) > 0 ? 1 / seeds.length : 0;
      return Math.max(0, beta * (s - rho * degree(graph, node)) + (1 - beta) * inflow(graph, p, node));
    });
  }
  return p;
}

describe("L1-regularised PageRank", () => {
  const node = fc.nat(19);
  const graphs = fc.array(fc.tuple(node, node), { maxLength: 50, size: "max" }).map((edges) => graphOf(20, edges));
  const seedLists = fc.uniqueArray(node, { minLength: 1, maxLength: 5 });
  const alphas = fc.constantFrom(0.1, 0.5, 1);

  it("agrees with the fixed-point iteration", () => {
    const rhos = fc.constantFrom(2, 0.3, 0.02, 0.001);
    const property = fc.property(graphs, seedLists, alphas, rhos, (graph, seeds, alpha, rhoPerSeed) => {
      const p = dense(graph, pageRankCluster(graph, seeds, { alpha, rhoPerSeed, tolerance }));
      const expected = oracle(graph, seeds, alpha, rhoPerSeed / seeds.length);
      expect(sum(p.map((value, at) => Math.abs(value - expected[at]!)))).toBeLessThan(1e-7);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it("keeps every seed, stays within a target size, and is the optimum of the rho that it found", () => {
    const property = fc.property(graphs, seedLists, alphas, fc.nat(22), (graph, seeds, alpha, targetSize) => {
      const found = pageRankCluster(graph, seeds, { alpha, targetSize, tolerance });
      expect([...found.nodes]).toEqual(expect.arrayContaining(seeds));
      expect(found.nodes.length).toBeLessThanOrEqual(Math.max(targetSize, seeds.length));
      const expected = oracle(graph, seeds, alpha, found.rhoPerSeed / seeds.length);
      expect(sum(dense(graph, found).map((value, at) => Math.abs(value - expected[at]!)))).toBeLessThan(1e-7);
    });
    fc.assert(property, { seed: 2, numRuns: 60 });
  });

  it("gives an empty cluster for no seeds", () => {
    expect(pageRankCluster(graphOf(2, [[0, 1]]), [], { alpha: 0.5, targetSize: 2 }).nodes).toHaveLength(0);
  });

  it("runs on a graphology graph", () => {
    const graph = new UndirectedGraph();
    for (const [from, to] of ["ab", "bc", "cd", "xy"]) graph.mergeEdge(from, to);
    graph.addNode("alone");
    const scores = pageRankOf(graph, ["a", "alone"], { alpha: 0.5, targetSize: 4 });
    expect([...scores.keys()]).toEqual(["a", "b", "c", "alone"]);
    expect(scores.get("a")).toBeGreaterThan(scores.get("b")!);
    expect(() => pageRankOf(graph, ["z"], { alpha: 0.5, targetSize: 4 })).toThrow("The seed z is not a node");
  });
});

describeWithData("PageRank on BlogCatalog", () => {
  let graph: Adjacency;
  let seedsOf: Record<string, number[]>;
  beforeAll(() => {
    const pairs = (name: string) =>
      readFileSync(shared(`data/graphs/${name}`), "utf8")
        .trim()
        .split("\n")
        .map((line) => line.split(",").map(Number));
    graph = graphOf(10_313, pairs("edges.csv"));
    seedsOf = { "node 1": [1], "group 1": pairs("group-edges.csv").flatMap(([n, group]) => (group === 1 ? [n!] : [])) };
  });

  it.each([
    ["node 1", 0.5, 1e-4, 3, 156, 0.6599923773],
    ["node 1", 0.15, 1e-5, 76, 17_053, 0.3287861627],
    ["group 1", 0.5, 1e-4, 113, 2215, 0.304190662],
    ["group 1", 0.5, 1e-5, 186, 10_334, 0.5841156668],
    ["group 1", 0.5, 1e-6, 806, 103_775, 0.7041265817],
  ])("from %s at alpha %d and rho %d is the reference optimum", (name, alpha, rho, size, volume, mass) => {
    const seeds = seedsOf[name]!;
    const p = dense(graph, pageRankCluster(graph, seeds, { alpha, rhoPerSeed: rho * seeds.length, tolerance: 1e-11 }));
    const support = [...p.keys()].filter((node) => p[node]! > 0);
    expect([support.length, sum(support.map((node) => degree(graph, node)))]).toEqual([size, volume]);
    expect(sum(p)).toBeCloseTo(mass, 9);

    const r = p.map((value, node) => {
      const s = seeds.includes(node) ? 1 / seeds.length : 0;
      return s - (((1 + alpha) / 2) * value - ((1 - alpha) / 2) * inflow(graph, p, node)) / alpha;
    });
    const breaches = [...r.keys()].filter((node) => {
      const bound = rho * degree(graph, node);
      return p[node]! < 0 || r[node]! > bound + 1e-12 || r[node]! < (p[node]! > 0 ? bound : 0) - 1e-12;
    });
    expect(breaches).toEqual([]);
    expect(sum(p) + sum(r)).toBeCloseTo(1, 10);
  });

  it.each([500, 3000])("comes within 3%% of a target of %i", (targetSize) => {
    const { length } = pageRankCluster(graph, seedsOf["group 1"]!, { alpha: 0.5, targetSize }).nodes;
    expect(length).toBeLessThanOrEqual(targetSize);
    expect(length).toBeGreaterThan(0.97 * targetSize);
  });
});
