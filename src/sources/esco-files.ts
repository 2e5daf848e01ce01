import { readdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { ApexError } from "../errors.js";
import { type Archive, checkSize, type Member, openArchive } from "./archive.js";
import { extensionOf } from "./bytes.js";
import { conceptTable, ESCO_TABLES, type EscoTable, UNUSED_TABLES } from "./esco-tables.js";
import { TABLE_EXTENSIONS } from "./table.js";
import { RDF_EXTENSIONS } from "./triples.js";

/** How far down a folder is searched. An unpacked download lies one or two levels deep. */
const MAX_FOLDER_DEPTH = 3;

/** The limits on what is unpacked. ESCO's largest table has under 30 MB, and its SKOS export about 1 GB. */
export const MAX_TABLE_BYTES = 256e6;
export const MAX_TOTAL_BYTES = 4e9;

/** A table or an RDF document. */
export interface EscoPart {
  readonly name: string;
  /** Absent for RDF. */
  readonly table?: EscoTable;
  /** Empty where the name does not tell. */
  readonly language: string;
  readonly version?: string;
  /** Absent for a file that is not in a zip. */
  readonly member?: Member;
}

/** A file on disk, with what it holds of ESCO. */
export interface EscoFile {
  readonly path: string;
  readonly bytes: number;
  readonly parts: readonly EscoPart[];
  readonly archive?: Archive;
}

/** The files that a path stands for. The caller closes their archives. */
export async function findEscoFiles(path: string): Promise<EscoFile[]> {
  const found = await stat(path).catch((cause) => {
    throw new ApexError("invalid-file", `${path}: there is no such file or folder. Check the path.`, { cause });
  });
  const files = found.isDirectory() ? await searchFolder(path, MAX_FOLDER_DEPTH) : [await openFile(path, true)];
  if (files.some(({ parts }) => parts.length > 0) || UNUSED_TABLES.includes(tableNameOf(path).key)) return files;
  closeFiles(files);
  throw noFiles(path);
}

function noFiles(path: string): ApexError {
  const expected = "Give the zips of the CSV download, their files (skills_en.csv and so on) or the SKOS export.";
  return new ApexError("invalid-file", `${path}: there are no ESCO files here. ${expected}`);
}

/** Throws if the zipped parts state sizes past the limits. */
export function checkSizes(parts: readonly EscoPart[]): void {
  let unpackedBytes = 0;
  for (const { name, table, member } of parts) {
    unpackedBytes += member?.bytes ?? 0;
    if (table) checkSize(name, member?.bytes ?? 0, MAX_TABLE_BYTES);
    checkSize(name, unpackedBytes, MAX_TOTAL_BYTES);
  }
}

/** Throws unless a file is an undamaged zip with some of ESCO in it. */
export async function checkEscoZip(path: string): Promise<void> {
  const { archive, parts } = await openZip(path);
  try {
    if (parts.length === 0) throw noFiles(path);
    checkSizes(parts);
    for (const { member } of parts) for await (const _ of member!.read());
  } finally {
    archive.close();
  }
}

export function closeFiles(files: readonly EscoFile[]): void {
  for (const { archive } of files) archive?.close();
}

/** A folder's tables if it has any, else its RDF, else what its sub-folders hold. */
async function searchFolder(folder: string, depth: number): Promise<EscoFile[]> {
  const files: EscoFile[] = [];
  const folders: string[] = [];
  try {
    for (const name of (await readdir(folder)).filter((name) => !name.startsWith(".")).sort()) {
      const path = join(folder, name);
      const found = await stat(path).catch(() => undefined);
      if (found?.isDirectory()) folders.push(path);
      else if (found) files.push(await openFile(path, false));
    }
    if (depth > 1 && files.every(({ parts }) => parts.length === 0)) {
      for (const path of folders) files.push(...(await searchFolder(path, depth - 1)));
    }
  } catch (error) {
    closeFiles(files);
    throw error;
  }
  const wanted = new Set(tablesFirst(files.flatMap(({ parts }) => parts)));
  const isUsed = ({ parts }: EscoFile) => parts.some((part) => wanted.has(part));
  closeFiles(files.filter((file) => !isUsed(file)));
  return files.filter(isUsed);
}

async function openFile(path: string, isNamedByUser: boolean): Promise<EscoFile> {
  const { size: bytes } = await stat(path);
  return {
    path,
    bytes,
    ...(extensionOf(path) === "zip" ? await openZip(path) : { parts: partsOf(path, isNamedByUser) }),
  };
}

async function openZip(path: string): Promise<{ archive: Archive; parts: readonly EscoPart[] }> {
  const archive = await openArchive(path);
  const parts = archive.members.flatMap((member) => partsOf(member.name, false).map((part) => ({ ...part, member })));
  return { archive, parts: tablesFirst(parts) };
}

function partsOf(name: string, isNamedByUser: boolean): EscoPart[] {
  const extension = extensionOf(name);
  const version = versionOf(name);
  if (RDF_EXTENSIONS.includes(extension)) return [{ name, language: "", version }];
  if (!TABLE_EXTENSIONS.includes(extension)) return [];
  const { key, language } = tableNameOf(name);
  const table = ESCO_TABLES.get(key) ?? (isNamedByUser && !UNUSED_TABLES.includes(key) ? conceptTable() : undefined);
  return table ? [{ name, table, language: ESCO_TABLES.has(key) ? language : "", version }] : [];
}

function tablesFirst(parts: readonly EscoPart[]): readonly EscoPart[] {
  return parts.some(({ table }) => table) ? parts.filter(({ table }) => table) : parts;
}

/** Reads "skills_en.csv", and the "skills_en (1).csv" that a second download leaves. */
function tableNameOf(path: string): { key: string; language: string } {
  const [, key = "", language = ""] =
    /^([a-z]+)(?:_([a-z]{2}(?:-[a-z]{2})?))?(?: ?\(\d+\))?\./.exec(basename(path).toLowerCase()) ?? [];
  return { key, language };
}

/** The release in the name of the file or of the folder or zip around it: "esco-1.1.1-en.zip", "v1.2.1". */
function versionOf(path: string): string | undefined {
  const names = path.split(/[\\/]/).slice(-3).reverse();
  return names.map((name) => /(?:^v|esco\D{0,20})(\d\.\d{1,2}\.\d{1,2})(?!\d)/i.exec(name)?.[1]).find(Boolean);
}
