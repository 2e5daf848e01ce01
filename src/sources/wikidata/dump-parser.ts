import type { Piscina } from "piscina";
import { packageFile } from "../../package-files.js";
import { type Batch, MAX_LINE_BYTES, NEWLINE, type ParsedBatch, parseBatch } from "./dump-batch.js";
import type { Selection } from "./entity.js";

/** Large enough that handing a batch to a thread costs little beside parsing it. */
const BATCH_BYTES = 2 << 20;
/** This much is parsed in about the time that threads take to start, so a small file starts none. */
const UNTHREADED_BYTES = 16 << 20;
/** One being parsed and one waiting, so that no thread stands idle. */
const BATCHES_PER_THREAD = 2;

/** Parses a dump's bytes in threads, and yields the results in file order. It reads only a few batches ahead. */
export async function* parseDump(
  chunks: AsyncIterable<Buffer>,
  selection: Selection,
  threads: number,
): AsyncGenerator<ParsedBatch> {
  let pool: Piscina<Batch, ParsedBatch> | undefined;
  let bytesSeen = 0;
  const running: Promise<ParsedBatch>[] = [];
  try {
    for await (const bytes of wholeLines(chunks)) {
      bytesSeen += bytes.length;
      if (threads <= 1 || bytesSeen <= UNTHREADED_BYTES) {
        yield parseBatch({ bytes, selection });
        continue;
      }
      pool ??= await startPool(threads);
      const parsed = pool.run({ bytes, selection }, { transferList: [bytes.buffer] });
      // Its failure is met when its turn comes, or no longer matters.
      parsed.catch(() => {});
      running.push(parsed);
      if (running.length > threads * BATCHES_PER_THREAD) yield await running.shift()!;
    }
    yield* running;
  } finally {
    await pool?.destroy();
  }
}

async function startPool(threads: number): Promise<Piscina<Batch, ParsedBatch>> {
  const { Piscina } = await import("piscina");
  return new Piscina({
    filename: packageFile("dist/sources/wikidata/dump-batch.js"),
    name: parseBatch.name,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: BATCHES_PER_THREAD,
  });
}

/** Cuts bytes at line breaks into buffers that can move to a thread. It ends at a line past the limit, with its start. */
async function* wholeLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer<ArrayBuffer>> {
  let parts: Buffer[] = [];
  let size = 0;
  let lineSize = 0;
  for await (const chunk of chunks) {
    const cut = chunk.lastIndexOf(NEWLINE) + 1;
    lineSize = cut > 0 ? chunk.length - cut : lineSize + chunk.length;
    size += chunk.length;
    if (cut > 0 && size >= BATCH_BYTES) {
      yield join([...parts, chunk.subarray(0, cut)]);
      parts = [chunk.subarray(cut)];
      size = lineSize;
    } else parts.push(chunk);
    if (lineSize > MAX_LINE_BYTES) break;
  }
  yield join(parts);
}

/** Buffer.concat may use Node's shared pool, which cannot be transferred. */
function join(parts: readonly Buffer[]): Buffer<ArrayBuffer> {
  const joined = Buffer.allocUnsafeSlow(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) at += part.copy(joined, at);
  return joined;
}
