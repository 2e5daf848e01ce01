"""NetworKit's side of pagerank.ts. Reads edges and seeds as 32-bit integers, and prints its figures as JSON."""

import json
import resource
import sys
import time

import networkit
import numpy as np


def main(edge_file: str, seed_file: str, nodes: str, alpha: str, epsilon: str) -> None:
    edges = np.fromfile(edge_file, dtype=np.uint32).reshape(-1, 2)
    seeds: list[int] = np.fromfile(seed_file, dtype=np.uint32).tolist()

    start = time.perf_counter()
    graph = networkit.Graph(int(nodes))
    graph.addEdges((edges[:, 0].astype(np.uint64), edges[:, 1].astype(np.uint64)))
    graph.removeSelfLoops()
    graph.removeMultiEdges()
    built = time.perf_counter()
    cluster = networkit.scd.ApproximatePageRank(graph, float(alpha), float(epsilon)).run(seeds)
    solved = time.perf_counter()

    figures = {
        # Its answer also lists, with a score of 0, the nodes that were only reached.
        "nodes": sum(score > 0 for _, score in cluster),
        "buildSeconds": round(built - start, 3),
        "solveSeconds": round(solved - built, 3),
        "peakMb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
