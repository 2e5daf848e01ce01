import { createHash, randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { ApexError, messageOf } from "../errors.js";
import { packageVersion } from "../package-files.js";
import { checkEscoZip } from "./esco-files.js";

const ESCO_RELEASE = "1.2.1";
const DOWNLOAD_PAGE = "https://esco.ec.europa.eu/en/use-esco/download";

/** One language's tables have about 10 MB, and the SKOS export 173 MB. */
const MAX_DOWNLOAD_BYTES = 256e6;
const DEFAULT_STALL_MS = 30_000;

export interface EscoDownload {
  /** Where the zip is kept. It is made if need be. */
  readonly folder: string;
  /** A mirror or another release, in place of the current release in `language`. */
  readonly url?: string;
  readonly language?: string;
  /** More bytes have arrived. The total is known where the server states it. */
  readonly onBytes?: (count: number, total?: number) => void;
  /** How long to wait for the next bytes. */
  readonly stallMs?: number;
}

/** The official address of the current release's tables in a language. */
export function escoUrl(language: string): string {
  const name = `ESCO dataset - v${ESCO_RELEASE} - classification - ${language} - csv.zip`;
  return `https://ec.europa.eu/esco/download/${encodeURIComponent(name)}`;
}

/** Gives the path of ESCO's zip, which it downloads unless a whole one is there. No part of a failed download stays. */
export async function downloadEsco(options: EscoDownload): Promise<string> {
  const { folder, language = "en", url = escoUrl(language) } = options;
  const path = join(folder, fileNameOf(url));
  if (
    await checkEscoZip(path).then(
      () => true,
      () => false,
    )
  )
    return path;

  const partial = join(folder, `.${randomUUID()}.part`);
  try {
    await mkdir(folder, { recursive: true });
    await fetchTo(partial, url, options);
    await checkEscoZip(partial).catch(() => {
      throw new Error("what arrived is not a whole zip of ESCO");
    });
    await rename(partial, path);
    return path;
  } catch (cause) {
    await rm(partial, { force: true }).catch(() => {});
    // fetch says only "fetch failed" or "terminated", and keeps the reason in its cause.
    const reason = (cause instanceof Error && cause.cause instanceof Error && cause.cause.message) || messageOf(cause);
    const remedy = `Download it by hand from ${DOWNLOAD_PAGE} (classification, ${language}, CSV), then pass the zip with --esco.`;
    throw new ApexError("download-failed", `ESCO could not be downloaded from ${url}: ${reason}. ${remedy}`, { cause });
  }
}

/** A name that differs for each address and still tells the release. */
function fileNameOf(url: string): string {
  const release = /v(\d\.\d{1,2}\.\d{1,2})[^/]*$/.exec(url)?.[1];
  return `esco-${release ? `${release}-` : ""}${createHash("sha256").update(url).digest("hex").slice(0, 8)}.zip`;
}

async function fetchTo(
  path: string,
  url: string,
  { onBytes, stallMs = DEFAULT_STALL_MS }: EscoDownload,
): Promise<void> {
  const abort = new AbortController();
  const stall = setTimeout(() => abort.abort(new Error(`nothing arrived for ${stallMs / 1000} s`)), stallMs);
  try {
    const response = await fetch(url, {
      signal: abort.signal,
      headers: { "user-agent": `apex-linker/${packageVersion()}` },
    });
    const { ok, status, body, headers } = response;
    if (!ok || !body) throw new Error(`the server answered with status ${status}`);
    const total = Number(headers.get("content-length")) || undefined;
    async function* counted(chunks: AsyncIterable<Uint8Array>) {
      let bytes = 0;
      for await (const chunk of chunks) {
        stall.refresh();
        bytes += chunk.length;
        if (Math.max(bytes, total ?? 0) > MAX_DOWNLOAD_BYTES)
          throw new Error(`it has over ${MAX_DOWNLOAD_BYTES / 1e6} MB`);
        onBytes?.(chunk.length, total);
        yield chunk;
      }
    }
    await pipeline(counted(body), createWriteStream(path, { flush: true }));
  } finally {
    clearTimeout(stall);
    abort.abort();
  }
}
