import { Encoder } from "./encoder.js";
import type { EncoderFiles } from "./encoder-files.js";
import { pack, toBytes } from "./vectors.js";

export interface EmbedTask {
  readonly files: EncoderFiles;
  readonly texts: readonly string[];
}

let encoder: Promise<Encoder> | undefined;

/** What a thread of an Embedder runs. */
export default async function embed({ files, texts }: EmbedTask): Promise<Uint8Array[]> {
  encoder ??= Encoder.open(files);
  const vectors: Uint8Array[] = [];
  for (const text of texts) vectors.push(toBytes(pack(await (await encoder).embed(text))));
  return vectors;
}
