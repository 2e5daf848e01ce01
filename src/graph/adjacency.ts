import type { AbstractGraph } from "graphology-types";

/**
 * An undirected, untyped graph without repeated edges or self-loops, in compressed rows: four bytes a node and eight
 * an edge. The neighbours of node `i` lie from `offsets[i]` up to `offsets[i + 1]`.
 */
export interface Adjacency {
  readonly nodes: number;
  readonly offsets: Uint32Array;
  readonly neighbours: Uint32Array;
}

/** Calls `visit` for each edge, and for the same edges each time. */
export type EdgeStream = (visit: (from: number, to: number) => void) => void;

/** Reads the edges twice, to count and then to place them, so that no list of them is ever held. */
export function buildAdjacency(nodes: number, edges: EdgeStream): Adjacency {
  const offsets = new Uint32Array(nodes + 1);
  edges((from, to) => {
    if (from === to) return;
    offsets[from]!++;
    offsets[to]!++;
  });
  let total = 0;
  for (let node = 0; node <= nodes; node++) {
    total += offsets[node]!;
    offsets[node] = total;
  }
  // Each offset now marks the end of its row, and counts down to its start.
  const neighbours = new Uint32Array(total);
  edges((from, to) => {
    if (from === to) return;
    neighbours[--offsets[from]!] = to;
    neighbours[--offsets[to]!] = from;
  });
  return withoutRepeats({ nodes, offsets, neighbours });
}

/** Node `i` is `keys[i]`. Directions, attributes and parallel edges are ignored. */
export function adjacencyOf(graph: AbstractGraph): Adjacency & { readonly keys: readonly string[] } {
  const keys = graph.nodes();
  const numbers = new Map(keys.map((key, node) => [key, node]));
  const adjacency = buildAdjacency(keys.length, (visit) =>
    graph.forEachEdge((_edge, _attributes, source, target) => visit(numbers.get(source)!, numbers.get(target)!)),
  );
  return { ...adjacency, keys };
}

export function degree({ offsets }: Adjacency, node: number): number {
  return offsets[node + 1]! - offsets[node]!;
}

export function neighboursOf({ offsets, neighbours }: Adjacency, node: number): Uint32Array {
  return neighbours.subarray(offsets[node], offsets[node + 1]);
}

/** Closes up the rows in place. */
function withoutRepeats({ nodes, offsets, neighbours }: Adjacency): Adjacency {
  const lastSeenBy = new Int32Array(nodes).fill(-1);
  let length = 0;
  for (let node = 0; node < nodes; node++) {
    const start = offsets[node]!;
    const end = offsets[node + 1]!;
    offsets[node] = length;
    for (let at = start; at < end; at++) {
      const neighbour = neighbours[at]!;
      if (lastSeenBy[neighbour] === node) continue;
      lastSeenBy[neighbour] = node;
      neighbours[length++] = neighbour;
    }
  }
  offsets[nodes] = length;
  return { nodes, offsets, neighbours: neighbours.subarray(0, length) };
}
