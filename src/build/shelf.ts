import { existsSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { writeWhole } from "../snapshot/whole-file.js";

/** A folder of finished snapshots, named by id, and the file `live`, which names the one in use. */
export class Shelf {
  constructor(readonly folder: string) {}

  pathOf(id: string): string {
    return join(this.folder, `${id}.sqlite`);
  }

  has(id: string): boolean {
    return /^[0-9a-f]+$/.test(id) && existsSync(this.pathOf(id));
  }

  liveId(): string | undefined {
    const pointer = join(this.folder, "live");
    const id = existsSync(pointer) ? readFileSync(pointer, "utf8").trim() : "";
    return this.has(id) ? id : undefined;
  }

  setLive(id: string): Promise<void> {
    return writeWhole(join(this.folder, "live"), (path) => writeFile(path, `${id}\n`));
  }
}
