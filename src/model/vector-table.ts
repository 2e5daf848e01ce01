import type { InferenceSession } from "onnxruntime-node";
import { runtime } from "./session.js";
import type { PackedVector } from "./vectors.js";

export interface Neighbour {
  readonly column: number;
  /** The cosine plus the column's bias. */
  readonly score: number;
}

/** Bounds the scores held at once to a few megabytes, and how long one search keeps its thread. */
const QUERIES_A_RUN = 64;
/** One scale for all queries, so that none depends on the others. No part of a model's unit vector comes near a half. */
const QUERY_SCALE = 0.5 / 128;
const QUERY_ZERO = 128;

/** Vectors in memory, searched exhaustively by one int8 matrix product in ONNX Runtime (`models/search.onnx`). */
export class VectorTable {
  readonly size: number;
  readonly #session: InferenceSession;
  readonly #width: number;
  /** One column a vector. */
  readonly #table: Int8Array;
  readonly #scales: Float32Array;

  constructor(session: InferenceSession, vectors: readonly PackedVector[]) {
    const size = vectors.length;
    const width = vectors[0]?.values.length ?? 0;
    const table = new Int8Array(width * size);
    for (let column = 0; column < size; column++) {
      const { values } = vectors[column]!;
      for (let row = 0; row < width; row++) table[row * size + column] = values[row]!;
    }
    this.size = size;
    this.#session = session;
    this.#width = width;
    this.#table = table;
    this.#scales = Float32Array.from(vectors, ({ scale }) => scale);
  }

  /** For each unit vector, the best columns first. A bias of minus infinity leaves a column out. */
  async nearest(queries: readonly Float32Array[], count: number, bias: Float32Array): Promise<Neighbour[][]> {
    if (this.size === 0) return queries.map(() => []);
    const found: Neighbour[][] = [];
    for (let at = 0; at < queries.length; at += QUERIES_A_RUN) {
      found.push(...(await this.#search(queries.slice(at, at + QUERIES_A_RUN), Math.min(count, this.size), bias)));
    }
    return found;
  }

  async #search(queries: readonly Float32Array[], count: number, bias: Float32Array): Promise<Neighbour[][]> {
    const { Tensor } = runtime();
    const width = this.#width;
    const bytes = new Uint8ClampedArray(queries.length * width);
    for (const [row, query] of queries.entries()) {
      for (let i = 0; i < width; i++) bytes[row * width + i] = query[i]! / QUERY_SCALE + QUERY_ZERO;
    }
    const output = await this.#session.run({
      queries: new Tensor(new Uint8Array(bytes.buffer), [queries.length, width]),
      queryScale: new Tensor(Float32Array.of(QUERY_SCALE)),
      table: new Tensor(this.#table, [width, this.size]),
      scales: new Tensor(this.#scales),
      bias: new Tensor(bias),
      count: new Tensor(BigInt64Array.of(BigInt(count))),
    });
    const scores = output.scores!.data as Float32Array;
    const columns = output.columns!.data as BigInt64Array;
    return queries.map((_, row) => {
      const neighbours: Neighbour[] = [];
      for (let at = row * count; at < (row + 1) * count && scores[at]! > -Infinity; at++) {
        neighbours.push({ column: Number(columns[at]), score: scores[at]! });
      }
      return neighbours;
    });
  }
}
