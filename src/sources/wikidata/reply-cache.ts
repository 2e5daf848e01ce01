import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { ApexError, messageOf } from "../../errors.js";

const OWN_FILE = /^wikidata-[\da-f]{64}\.json\.gz$/;

export interface ReplyCache {
  read(request: string): Promise<string | undefined>;
  write(request: string, reply: string): Promise<void>;
}

/** Replies on disk, one file each. Opening deletes those that are too old, and no other file. */
export async function openReplyCache(folder: string, maxAgeMs: number): Promise<ReplyCache> {
  const fileOf = (request: string) =>
    join(folder, `wikidata-${createHash("sha256").update(request).digest("hex")}.json.gz`);
  const unusable = (cause: unknown): never => {
    const message = `${folder}: Wikidata's replies cannot be cached there (${messageOf(cause)}). Check its permissions and free space.`;
    throw new ApexError("invalid-config", message, { cause });
  };
  await removeOld(folder, Date.now() - maxAgeMs).catch(unusable);
  return {
    // A file that was half written fails gzip's checksum, and is as good as absent.
    read: (request) =>
      readFile(fileOf(request))
        .then((packed) => gunzipSync(packed).toString())
        .catch(() => undefined),
    write: (request, reply) => writeFile(fileOf(request), gzipSync(reply)).catch(unusable),
  };
}

async function removeOld(folder: string, oldestMs: number): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const name of await readdir(folder)) {
    const file = join(folder, name);
    if (OWN_FILE.test(name) && (await stat(file)).mtimeMs <= oldestMs) await rm(file, { force: true });
  }
}
