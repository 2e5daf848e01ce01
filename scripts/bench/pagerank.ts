/**
 * The solver beside NetworKit's ApproximatePageRank, on a generated graph of the size of APEx's Wikidata.
 *
 *   npx tsx scripts/bench/pagerank.ts [--scale 0.1] [--scratch FOLDER]
 *
 * Both get the same edges and seeds. NetworKit is installed from PyPI into the scratch folder.
 */
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildAdjacency, type EdgeStream } from "../../src/graph/adjacency.js";
import { pageRankCluster } from "../../src/prune/pagerank.js";
import { seededRandom } from "../../src/prune/random.js";

const { values } = parseArgs({
  options: {
    scale: { type: "string", default: "1" },
    scratch: { type: "string", default: join(tmpdir(), "apex-bench-pagerank") },
  },
});
const scaled = (count: number) => Math.round(count * Number(values.scale));
const [NODES, EDGES, SEEDS, TARGET] = [scaled(5_830_000), scaled(39_300_000), scaled(53_007), scaled(500_000)];
const ALPHA = 0.5;
/** Gives NetworKit a cluster of about the target's size. */
const EPSILON = 2e-8 / Number(values.scale);
const NETWORKIT = "networkit==11.3";

/** One end is uniform, and the other favours low numbers, which become hubs. */
const edges: EdgeStream = (visit) => {
  const random = seededRandom(1);
  for (let i = 0; i < EDGES; i++) {
    const u = random();
    visit(Math.floor(NODES * random()), Math.floor(NODES * u * u * u));
  }
};

function timed<T>(work: () => T): [result: T, seconds: number] {
  const start = performance.now();
  return [work(), Math.round(performance.now() - start) / 1000];
}

function ours(seeds: Uint32Array) {
  const [graph, buildSeconds] = timed(() => buildAdjacency(NODES, edges));
  const [found, searchSeconds] = timed(() => pageRankCluster(graph, seeds, { alpha: ALPHA, targetSize: TARGET }));
  const { rhoPerSeed } = found;
  const [{ nodes }, solveSeconds] = timed(() => pageRankCluster(graph, seeds, { alpha: ALPHA, rhoPerSeed }));
  const peakMb = Math.round(process.resourceUsage().maxRSS / 1024);
  return { nodes: nodes.length, buildSeconds, solveSeconds, peakMb, searchSeconds };
}

function writeEdges(path: string): void {
  const chunk = new Uint32Array(1 << 20);
  let length = 0;
  writeFileSync(path, "");
  edges((from, to) => {
    chunk[length++] = from;
    chunk[length++] = to;
    if (length < chunk.length) return;
    appendFileSync(path, new Uint8Array(chunk.buffer));
    length = 0;
  });
  appendFileSync(path, new Uint8Array(chunk.buffer, 0, length * chunk.BYTES_PER_ELEMENT));
}

function networKit(seeds: Uint32Array): { solveSeconds: number } {
  const [packages, edgeFile, seedFile] = ["packages", "edges.u32", "seeds.u32"].map((name) =>
    join(values.scratch, name),
  );
  mkdirSync(values.scratch, { recursive: true });
  if (!existsSync(join(packages!, "networkit"))) {
    execFileSync("python3", ["-m", "pip", "install", "--quiet", "--target", packages!, NETWORKIT], {
      stdio: "inherit",
    });
  }
  try {
    writeEdges(edgeFile!);
    writeFileSync(seedFile!, seeds);
    const script = join(import.meta.dirname, "pagerank_networkit.py");
    const command = [script, edgeFile, seedFile, NODES, ALPHA, EPSILON].map(String);
    const env = { ...process.env, PYTHONPATH: packages };
    return JSON.parse(execFileSync("python3", command, { env, encoding: "utf8" }));
  } finally {
    rmSync(edgeFile!, { force: true });
  }
}

const random = seededRandom(2);
const seeds = new Set<number>();
while (seeds.size < SEEDS) seeds.add(Math.floor(NODES * random()));
const apex = ours(Uint32Array.from(seeds));
const peer = networKit(Uint32Array.from(seeds));
console.table({ apex, NetworKit: peer });
console.log(`One solve takes ${(apex.solveSeconds / peer.solveSeconds).toFixed(2)} of NetworKit's time.`);
console.log(`With the search for rho, ${(apex.searchSeconds / peer.solveSeconds).toFixed(2)} of it.`);
