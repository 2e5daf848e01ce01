import { type Adjacency, neighboursOf } from "../graph/adjacency.js";
import { countParents } from "../snapshot/edges.js";
import type { EntityStore } from "../snapshot/entity-store.js";

/** APEx's measures of a part of a graph. A ratio is null where its divisor is 0. */
export interface Shape {
  /** Entities for each one that is the parent of another. */
  readonly averagePopulation: number | null;
  /** The number of connected components. An entity without an edge inside is one. */
  readonly cohesion: number;
  /** Edges that leave for each edge inside. */
  readonly conductance: number | null;
}

const WAITING = 1;
const REACHED = 2;

export function shapeOf(store: EntityStore, graph: Adjacency, members: ReadonlySet<number>): Shape {
  const state = new Uint8Array(graph.nodes);
  for (const member of members) state[member] = WAITING;
  let [cohesion, endsInside, leaving] = [0, 0, 0];
  for (const root of members) {
    if (state[root] === REACHED) continue;
    cohesion++;
    state[root] = REACHED;
    for (const stack = [root]; stack.length > 0; ) {
      for (const neighbour of neighboursOf(graph, stack.pop()!)) {
        if (state[neighbour] === 0) leaving++;
        else endsInside++;
        if (state[neighbour] !== WAITING) continue;
        state[neighbour] = REACHED;
        stack.push(neighbour);
      }
    }
  }
  const parents = countParents(store, members);
  return {
    averagePopulation: parents > 0 ? members.size / parents : null,
    cohesion,
    conductance: endsInside > 0 ? leaving / (endsInside / 2) : null,
  };
}
