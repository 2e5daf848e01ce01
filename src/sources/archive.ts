import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import type { Entry, ZipFile } from "yauzl";
import { ApexError, messageOf } from "../errors.js";
import { extensionOf } from "./bytes.js";

/** A zip inside a zip is held in memory. ESCO's largest has 173 MB. */
const MAX_INNER_ZIP_BYTES = 256e6;

export interface Member {
  /** The archive's path and the path inside it. */
  readonly name: string;
  /** Its size when unpacked. The stream is stopped if it turns out longer. */
  readonly bytes: number;
  /** Its share of the archive's size on disk. */
  readonly storedBytes: number;
  readonly read: () => AsyncIterable<Buffer>;
}

export interface Archive {
  readonly members: readonly Member[];
  readonly close: () => void;
}

/** Lists the files in a zip and in the zips directly inside it. Nothing is unpacked to disk. */
export async function openArchive(path: string): Promise<Archive> {
  const { openPromise, fromBufferPromise } = await import("yauzl");
  let zip: ZipFile | undefined;
  try {
    zip = await openPromise(path, { autoClose: false });
    const members: Member[] = [];
    let innerBytes = 0;
    for (const member of await listMembers(zip, path)) {
      if (extensionOf(member.name) !== "zip") {
        members.push(member);
        continue;
      }
      innerBytes += member.bytes;
      checkSize(member.name, innerBytes, MAX_INNER_ZIP_BYTES);
      const inner = await fromBufferPromise(await buffer(member.read()));
      for (const innerMember of await listMembers(inner, member.name)) members.push({ ...innerMember, storedBytes: 0 });
    }
    return { members, close: zip.close.bind(zip) };
  } catch (cause) {
    zip?.close();
    throw cause instanceof ApexError ? cause : damaged(path, cause);
  }
}

export function checkSize(name: string, unpackedBytes: number, limitBytes: number): void {
  if (unpackedBytes <= limitBytes) return;
  const limit = `${(limitBytes / 1e6).toLocaleString("en")} MB`;
  throw new ApexError("too-large", `${name}: it unpacks past the limit of ${limit}. Check that it is the right file.`);
}

async function listMembers(zip: ZipFile, archiveName: string): Promise<Member[]> {
  const members: Member[] = [];
  for await (const entry of zip.eachEntry()) {
    // macOS packs a hidden twin of each file, under the same name after "._".
    if (/\/$|(^|\/)\._/.test(entry.fileName)) continue;
    const name = `${archiveName}/${entry.fileName}`;
    const read = () => readMember(zip, entry, name);
    members.push({ name, bytes: entry.uncompressedSize, storedBytes: entry.compressedSize, read });
  }
  return members;
}

async function* readMember(zip: ZipFile, entry: Entry, name: string): AsyncGenerator<Buffer> {
  // yauzl checks a member's size but not its checksum.
  let checksum = 0;
  try {
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch (cause) {
    throw damaged(name, cause);
  }
  if (checksum !== entry.crc32) throw damaged(name, "wrong checksum");
}

function damaged(name: string, cause: unknown): ApexError {
  const fault = `the zip is cut off, damaged or not a zip (${messageOf(cause)}). Download or pack it again.`;
  return new ApexError("invalid-file", `${name}: ${fault}`, { cause });
}
