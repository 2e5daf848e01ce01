import { ApexError } from "../errors.js";

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The longest row, line or RDF statement that any reader takes. The longest in ESCO has under a million. */
export const MAX_RECORD_CHARS = 16_000_000;

/** Text comes in pieces of at most this size, so that a reader holds few records at once. */
const PIECE_BYTES = 1 << 16;

/** In trials on ESCO's files, chardet took some shorter samples of Windows-1252 for other code pages, and no longer one. */
const MIN_GUESS_BYTES = 500;

/** The text of a stream, without its byte-order mark. Bytes that the encoding forbids become U+FFFD. */
export async function* decodeText(bytes: Bytes): AsyncGenerator<string> {
  let decoder: Awaited<ReturnType<typeof decoderFor>> | undefined;
  // ASCII reads the same in every encoding, so the choice waits for the first line that is not ASCII.
  let held = Buffer.alloc(0);
  let atStart = true;
  for await (const piece of pieces(bytes)) {
    if (decoder) {
      yield decoder.write(piece);
      continue;
    }
    held = Buffer.concat([held, piece]);
    if (atStart && held.length < 2) continue;
    const ascii = held.toString("latin1");
    const isWide = atStart && held.subarray(0, 2).includes(0);
    const end = isWide ? 0 : ascii.search(/[\x80-\xff]|$/);
    if (end > 0) {
      yield ascii.slice(0, end);
      held = held.subarray(end);
      atStart = false;
    }
    if (held.includes("\n") || held.length >= PIECE_BYTES) {
      decoder = await decoderFor(held);
      yield decoder.write(held);
    }
  }
  if (!decoder && held.length > 0) {
    decoder = await decoderFor(held);
    yield decoder.write(held);
  }
  yield decoder?.end() ?? "";
}

/** The error for a fault at a line of a file. */
export function faultAt(name: string, line: number, fault: string): ApexError {
  return new ApexError("invalid-file", `${name}, line ${line}: ${fault}`);
}

async function* pieces(bytes: Bytes): AsyncGenerator<Uint8Array> {
  for await (const chunk of bytes) {
    for (let start = 0; start < chunk.length; start += PIECE_BYTES) yield chunk.subarray(start, start + PIECE_BYTES);
  }
}

async function decoderFor(sample: Buffer) {
  const [{ analyse }, iconv] = await Promise.all([import("chardet"), import("iconv-lite")]);
  const guesses = analyse(sample).map(({ name }): string => name);
  const unicode = guesses.find((name) => name === "UTF-8" || (/^UTF-(16|32)/.test(name) && name === guesses[0]));
  const guess = unicode ?? (sample.length >= MIN_GUESS_BYTES ? guesses[0] : undefined);
  // A file that starts as ISO-8859-1 may go on with the quotes and dashes that Windows-1252 adds to it.
  return iconv.getDecoder(guess && guess !== "ISO-8859-1" && iconv.encodingExists(guess) ? guess : "windows-1252");
}
