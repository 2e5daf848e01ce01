import { statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { ApexError } from "../errors.js";
import { LEAST_ITEM_CHARACTERS } from "../service/lanes.js";
import { type InputKind, readAds } from "../sources/ads.js";
import { readBytes, STANDARD_INPUT } from "../sources/bytes.js";
import { type Ad, adOf, faultOf } from "./ad.js";
import type { Input } from "./manifest.js";

/** The ads of all the files in turn. Where a file breaks off, an error record takes the place of its rest. */
export async function* adsIn(
  paths: readonly string[],
  kind: InputKind | undefined,
  onUnreadable: (error: ApexError) => void,
): AsyncGenerator<Ad> {
  for (const path of paths) {
    const file = path === STANDARD_INPUT ? undefined : path;
    try {
      for await (const record of readAds(path, { kind })) yield adOf(record, file);
    } catch (error) {
      if (!(error instanceof ApexError)) throw error;
      onUnreadable(error);
      yield { id: path, file, error: faultOf(error) };
    }
  }
}

/** The size of a file, or undefined for a pipe, which can be read only once. */
export function sizeOf(path: string): number | undefined {
  if (path === STANDARD_INPUT) return undefined;
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new ApexError("invalid-file", `${path}: there is no such file. Check the path, or use --text.`);
  if (stats.isDirectory()) throw new ApexError("invalid-file", `${path} is a folder. Name its files, as in ${path}/*.`);
  return stats.isFile() ? stats.size : undefined;
}

/** Counts and hashes a file's ads. Reading is a thousand times faster than annotating, so it can be done twice. */
export async function survey(
  path: string,
  kind: InputKind | undefined,
  onBytes: (bytes: number) => void,
): Promise<Input> {
  if (sizeOf(path) === undefined) return { path };
  const found = { path, ads: 0 };
  let stored = {};
  const bytes = readBytes(path, { onBytes, onFile: ({ bytes, sha256 }) => (stored = { bytes, sha256 }) });
  try {
    for await (const _ of readAds(path, { kind, bytes })) found.ads++;
  } catch (error) {
    if (!(error instanceof ApexError)) throw error;
    found.ads++;
  }
  return { ...found, ...stored };
}

/** A thread takes about as long to start as to annotate this much. */
const CHARACTERS_A_THREAD = 20_000;
/** An input that has not ended by then is taken for a stream, which may be long. */
const LOOK_AHEAD_MS = 250;

/** Reads ahead to see how many threads, up to `most`, the ads are worth. The ads that it returns are all of them. */
export async function threadsFor(rest: AsyncGenerator<Ad>, most: number) {
  const taken: Ad[] = [];
  const late = setTimeout(LOOK_AHEAD_MS, undefined, { ref: false });
  let threads = most;
  let next: Promise<IteratorResult<Ad>> | undefined;
  for (let characters = 0; characters < most * CHARACTERS_A_THREAD || taken.length < most; ) {
    next = rest.next();
    const step = await Promise.race([next, late]);
    if (!step) break;
    next = undefined;
    if (step.done) {
      threads = Math.max(1, Math.min(taken.length, Math.floor(characters / CHARACTERS_A_THREAD)));
      break;
    }
    taken.push(step.value);
    characters += Math.max(step.value.content?.text.length ?? 0, LEAST_ITEM_CHARACTERS);
  }
  async function* ads() {
    yield* taken.splice(0);
    const step = await next;
    if (step && !step.done) yield step.value;
    yield* rest;
  }
  return { threads, ads: ads() };
}
