import fc from "fast-check";
import { MultiGraph } from "graphology";
import { describe, expect, it } from "vitest";
import { adjacencyOf, buildAdjacency, degree, neighboursOf } from "../../src/graph/adjacency.js";

describe("adjacency", () => {
  it("holds each edge once in both directions, and no self-loop", () => {
    const node = fc.nat(11);
    const property = fc.property(fc.array(fc.tuple(node, node), { maxLength: 80 }), (edges) => {
      const graph = buildAdjacency(12, (visit) => {
        for (const [from, to] of edges) visit(from, to);
      });
      for (let at = 0; at < 12; at++) {
        const expected = new Set(edges.filter((ends) => ends.includes(at)).flat());
        expected.delete(at);
        expect([...neighboursOf(graph, at)].sort()).toEqual([...expected].sort());
        expect(degree(graph, at)).toBe(expected.size);
      }
    });
    fc.assert(property, { seed: 1 });
  });

  it("reads a graphology graph, whatever the directions of its edges", () => {
    const source = new MultiGraph();
    for (const key of ["a", "b", "c", "alone"]) source.addNode(key);
    source.addDirectedEdge("a", "b");
    source.addDirectedEdge("b", "a");
    source.addUndirectedEdge("c", "b");
    const graph = adjacencyOf(source);
    const rows = graph.keys.map((key, node) => [
      key,
      Array.from(neighboursOf(graph, node), (n) => graph.keys[n]).sort(),
    ]);
    expect(Object.fromEntries(rows)).toEqual({ a: ["b"], b: ["a", "c"], c: ["b"], alone: [] });
  });
});
