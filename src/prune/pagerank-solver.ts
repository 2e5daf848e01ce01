import { type Adjacency, degree } from "../graph/adjacency.js";

/** The optimum for one rho. Each seed brings a mass of 1, so divide by their number to get a probability. */
export interface Solution {
  readonly rhoPerSeed: number;
  /** The nodes with any mass, in ascending order. */
  readonly support: Uint32Array;
  readonly mass: Float64Array;
}

/**
 * L1-regularised personalised PageRank by coordinate descent (Fountoulakis et al., "Variational perspective on local
 * graph clustering", 2019). While a node's residual r exceeds rho d, the excess is split between its own mass and its
 * neighbours' residuals. Masses only grow, also when rho falls, so a solution is a valid start for any smaller rho.
 */
export class PageRankSolver {
  readonly #graph: Adjacency;
  readonly #seeds: readonly number[];
  /** The teleport probability of the ordinary walk. */
  readonly #beta: number;
  readonly #tolerance: number;
  readonly #mass: Float64Array;
  /** (1 + tolerance) rho d - r, which is negative exactly while a node is queued: an edge costs one cache miss. */
  readonly #slack: Float64Array;
  readonly #queue: Uint32Array;

  /** The seeds are distinct. A residual may end above rho d by the share `tolerance`. */
  constructor(graph: Adjacency, seeds: readonly number[], alpha: number, tolerance: number) {
    this.#graph = graph;
    this.#seeds = seeds.filter((seed) => degree(graph, seed) > 0);
    this.#beta = (2 * alpha) / (1 + alpha);
    this.#tolerance = tolerance;
    this.#mass = new Float64Array(graph.nodes);
    this.#slack = new Float64Array(graph.nodes);
    this.#queue = new Uint32Array(graph.nodes + 1);
  }

  /** Gives up, with undefined, as soon as more than `mostNodes` nodes have mass. */
  solve(rhoPerSeed: number, start?: Solution, mostNodes = Infinity): Solution | undefined {
    this.#reset(rhoPerSeed, start);
    const size = this.#push(rhoPerSeed, start?.support.length ?? 0, mostNodes);
    if (size > mostNodes) return undefined;
    const all = this.#mass;
    const support = new Uint32Array(size);
    const mass = new Float64Array(size);
    for (let node = 0, at = 0; at < size; node++) {
      if (all[node] === 0) continue;
      support[at] = node;
      mass[at++] = all[node]!;
    }
    return { rhoPerSeed, support, mass };
  }

  /** r = s - (p - (1 - beta) A D^-1 p) / beta. */
  #reset(rho: number, start: Solution | undefined): void {
    const { nodes, offsets, neighbours } = this.#graph;
    const slack = this.#slack;
    const allowed = (1 + this.#tolerance) * rho;
    for (let node = 0; node < nodes; node++) slack[node] = allowed * (offsets[node + 1]! - offsets[node]!);
    for (const seed of this.#seeds) slack[seed]! -= 1;
    this.#mass.fill(0);
    for (let i = 0; start && i < start.support.length; i++) {
      const node = start.support[i]!;
      const pushed = start.mass[i]! / this.#beta;
      const end = offsets[node + 1]!;
      const share = ((1 - this.#beta) * pushed) / (end - offsets[node]!);
      this.#mass[node] = start.mass[i]!;
      slack[node]! += pushed;
      for (let at = offsets[node]!; at < end; at++) slack[neighbours[at]!]! -= share;
    }
  }

  /** Returns the size of the support. */
  #push(rho: number, startSize: number, mostNodes: number): number {
    const { nodes, offsets, neighbours } = this.#graph;
    const [mass, slack, queue, beta] = [this.#mass, this.#slack, this.#queue, this.#beta];
    const spare = this.#tolerance * rho;
    let size = startSize;
    let tail = 0;
    for (let node = 0; node < nodes; node++) if (slack[node]! < 0) queue[tail++] = node;
    for (let head = 0; head !== tail && size <= mostNodes; head = head === nodes ? 0 : head + 1) {
      const node = queue[head]!;
      const start = offsets[node]!;
      const end = offsets[node + 1]!;
      const rest = spare * (end - start);
      const excess = rest - slack[node]!;
      slack[node] = rest;
      if (mass[node] === 0) size++;
      mass[node]! += beta * excess;
      const share = ((1 - beta) * excess) / (end - start);
      for (let at = start; at < end; at++) {
        const neighbour = neighbours[at]!;
        const before = slack[neighbour]!;
        slack[neighbour] = before - share;
        if (before >= 0 && before < share) {
          queue[tail] = neighbour;
          tail = tail === nodes ? 0 : tail + 1;
        }
      }
    }
    return size;
  }
}
