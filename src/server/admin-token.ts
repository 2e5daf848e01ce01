import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { DataFolder } from "../build/data-folder.js";
import { ApexError } from "../errors.js";
import { writeWhole } from "../snapshot/whole-file.js";

const TOKEN_BYTES = 32;
const OWNER_ONLY = 0o600;

/** `APEX_ADMIN_TOKEN`, else the data folder's `admin-token`, which is made at the first start. */
export async function adminToken({ root }: DataFolder): Promise<string> {
  const given = process.env.APEX_ADMIN_TOKEN?.trim();
  if (given) return given;
  const path = join(root, "admin-token");
  if (!existsSync(path)) {
    const token = `${randomBytes(TOKEN_BYTES).toString("base64url")}\n`;
    await writeWhole(path, (partial) => writeFile(partial, token, { mode: OWNER_ONLY }));
  }
  const stored = (await readFile(path, "utf8")).trim();
  if (!stored) throw new ApexError("invalid-config", `${path} is empty. Delete it, and a new token is made.`);
  return stored;
}
