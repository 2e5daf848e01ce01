import type { AbstractGraph } from "graphology-types";
import { ApexError } from "../errors.js";
import { type Adjacency, adjacencyOf, degree } from "../graph/adjacency.js";
import { PageRankSolver, type Solution } from "./pagerank-solver.js";

export type PageRankOptions = {
  /** The teleport probability of the lazy walk. The ordinary walk's is 2 alpha / (1 + alpha). */
  readonly alpha: number;
  /** The share by which a residual may end above its bound. */
  readonly tolerance?: number;
} & (
  | {
      /** The objective's rho times the number of seeds. A fixed rho would give an empty cluster for many seeds. */
      readonly rhoPerSeed: number;
    }
  | {
      /** The most nodes in the cluster, seeds included. Rho is then searched for. */
      readonly targetSize: number;
    }
);

export interface Cluster {
  /** The support and the seeds, which can fall outside it, in ascending order. */
  readonly nodes: Uint32Array;
  /** The PageRank of each. */
  readonly scores: Float64Array;
  readonly rhoPerSeed: number;
}

/** Moves a cluster's size by well under a percent. */
const TOLERANCE = 0.01;
/** A search ends this near to its target, as a share of it, or when its two bounds on rho are this near. */
const NEAR_ENOUGH = 0.02;
/** Below this, the seeds' components are used up, or so thin that going on would only follow a chain. */
const LEAST_RHO_PER_SEED = 1e-12;
/** Until a cluster is too large, rho falls by this factor a step. */
const DESCENT = 8;

/** The nodes around the seeds, by L1-regularised personalised PageRank. All seeds weigh the same. */
export function pageRankCluster(graph: Adjacency, seeds: Iterable<number>, options: PageRankOptions): Cluster {
  const distinct = new Set(seeds);
  const solver = new PageRankSolver(graph, [...distinct], options.alpha, options.tolerance ?? TOLERANCE);
  const { rhoPerSeed, support, mass } =
    "rhoPerSeed" in options ? solver.solve(options.rhoPerSeed)! : search(solver, graph, distinct, options.targetSize);
  const nodes = Uint32Array.from([...support, ...outside(distinct, support)]).sort();
  const scores = new Float64Array(nodes.length);
  for (let at = 0, i = 0; i < support.length; at++)
    if (nodes[at] === support[i]) scores[at] = mass[i++]! / distinct.size;
  return { nodes, scores, rhoPerSeed };
}

/** The same on a graphology graph: the PageRank of each node of the cluster, by its key. */
export function pageRankOf(
  graph: AbstractGraph,
  seeds: readonly string[],
  options: PageRankOptions,
): Map<string, number> {
  const missing = seeds.find((seed) => !graph.hasNode(seed));
  if (missing !== undefined) throw new ApexError("not-found", `The seed ${missing} is not a node of the graph.`);
  const adjacency = adjacencyOf(graph);
  const wanted = new Set(seeds);
  const numbers = adjacency.keys.flatMap((key, node) => (wanted.has(key) ? [node] : []));
  const { nodes, scores } = pageRankCluster(adjacency, numbers, options);
  return new Map(Array.from(nodes, (node, at) => [adjacency.keys[node]!, scores[at]!]));
}

/** Bisects log rho. Each solve starts from the largest cluster that fitted, and stops as soon as it cannot fit. */
function search(solver: PageRankSolver, graph: Adjacency, seeds: ReadonlySet<number>, target: number): Solution {
  // No seed's mass of 1 exceeds rho d at a rho of 1.
  let best: Solution = { rhoPerSeed: 1, support: new Uint32Array(), mass: new Float64Array() };
  let size = seeds.size;
  let tooLow = 0;
  const mostNodes = target - [...seeds].filter((seed) => degree(graph, seed) === 0).length;
  const enough = Math.min((1 - NEAR_ENOUGH) * target, graph.nodes);
  while (size < enough && best.rhoPerSeed > Math.max(LEAST_RHO_PER_SEED, tooLow * (1 + NEAR_ENOUGH))) {
    const rho = tooLow > 0 ? Math.sqrt(tooLow * best.rhoPerSeed) : best.rhoPerSeed / DESCENT;
    const solution = solver.solve(rho, best, mostNodes);
    const found = solution ? solution.support.length + outside(seeds, solution.support).size : Infinity;
    if (solution && found <= target) [best, size] = [solution, found];
    else tooLow = rho;
  }
  return best;
}

function outside(seeds: ReadonlySet<number>, support: Uint32Array): Set<number> {
  const rest = new Set(seeds);
  for (const node of support) rest.delete(node);
  return rest;
}
