import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import type { Profile } from "../../src/graph/profile.js";
import type { Source, SourceContext, SourceFile } from "../../src/sources/source.js";

export async function all<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const list: Item[] = [];
  for await (const item of items) list.push(item);
  return list;
}

/** Bytes in chunks of one size. */
export function* chunked(content: string | Uint8Array, size = Number.POSITIVE_INFINITY): Generator<Uint8Array> {
  const bytes = Buffer.from(content);
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

export function zipOf(files: Record<string, string | Uint8Array>, compress = true): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name, { compress });
  zip.end();
  return buffer(zip.outputStream);
}

/** Runs a reader to its end, and gives all that it yielded and reported. */
export async function run(
  reader: (paths: string[], context: SourceContext) => Source,
  paths: string[],
  languages = ["en"],
) {
  const notes: string[] = [];
  const files: SourceFile[] = [];
  const counts: number[] = [];
  const profiles = await all(
    reader(paths, {
      languages,
      onNote: (problem, example) => notes.push(`${problem}: ${example}`),
      onFile: (file) => files.push(file),
      onBytes: (count) => counts.push(count),
    }),
  );
  const labelled = (label: string) => profiles.find((profile) => profile.label === label)!;
  return { profiles, notes, files, counts, labelled };
}

/** A profile's names as "text weight language". */
export function namesOf({ mentions }: Profile): string[] {
  return mentions.map(({ text, weight, language }) => `${text} ${weight} ${language ?? "*"}`);
}
