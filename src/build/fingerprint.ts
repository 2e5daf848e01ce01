import { createHash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { ApexError } from "../errors.js";

/** A short name for whatever was made from these inputs. */
export function fingerprint(...inputs: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(inputs)).digest("hex").slice(0, 16);
}

export interface Stamp {
  readonly path: string;
  readonly bytes: number;
  readonly changedMs: number;
}

/**
 * What changes when a file, or any file in a folder, does; reading a dump only to hash it would take hours.
 * Unlike the time of modification, which `cp -p` and `unzip` set at will, the time of change always moves on.
 */
export function stamps(paths: readonly string[]): Stamp[] {
  return paths.flatMap((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new ApexError("invalid-file", `${path}: there is no such file or folder. Check the path.`);
    if (!stats.isDirectory()) return [{ path: resolve(path), bytes: stats.size, changedMs: stats.ctimeMs }];
    const entries = readdirSync(path, { recursive: true, withFileTypes: true }).filter((entry) => !entry.isDirectory());
    return entries
      .map((entry) => join(entry.parentPath, entry.name))
      .sort()
      .flatMap((file) => (statSync(file, { throwIfNoEntry: false })?.isFile() ? stamps([file]) : []));
  });
}
