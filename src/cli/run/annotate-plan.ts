import { extname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parseRequest } from "../../annotate/requests.js";
import type { DataFolder } from "../../build/data-folder.js";
import { type RunOptions, runOptions } from "../../bulk/ad.js";
import { type Format, JSON_LINES } from "../../bulk/formats/format.js";
import type { Versions } from "../../bulk/manifest.js";
import { lacking, whereIs } from "../../bulk/pin-again.js";
import type { SavedRun } from "../../bulk/saved-run.js";
import { ApexError } from "../../errors.js";
import { STARTER_NOTICE } from "../../service/provenance.js";
import type { InputKind } from "../../sources/ads.js";
import { STANDARD_INPUT } from "../../sources/bytes.js";
import { TABLE } from "../annotation-table.js";
import type { SnapshotOptions } from "../options.js";

export interface AnnotateFlags extends SnapshotOptions, Omit<RunOptions, "alignment"> {
  readonly text?: string;
  readonly input?: InputKind;
  readonly workers?: number;
  readonly format?: string;
  readonly out?: string;
  readonly resume?: boolean;
  readonly overwrite?: boolean;
  readonly manifest?: string;
}

const refuse = (message: string) => new ApexError("invalid-request", message);

/** The files to read, having checked that the flags go together. */
export function pathsOf(files: readonly string[], { text, input, out, resume }: AnnotateFlags): readonly string[] {
  if (resume && !out) throw refuse("--resume needs the --out of the run to go on with.");
  if (out && /\.(gz|bz2|zip|xlsx?)$/i.test(out))
    throw refuse(`--out: apex writes no ${extname(out)}. Use .jsonl, .csv or .html.`);
  if (text !== undefined) {
    if (files.length > 0 || resume || input === "jsonl")
      throw refuse("--text is one ad: give no file, --resume or JSONL with it.");
    return [];
  }
  if (files.length === 0 && process.stdin.isTTY) throw refuse('Give a file, --text "…", or ads on standard input.');
  return files.length > 0 ? files : [STANDARD_INPUT];
}

/** An earlier run's options hold. A flag may repeat one, and may not change it. */
export function optionsOf(flags: AnnotateFlags, earlier: SavedRun | undefined): RunOptions {
  const { title, language, labelLanguage, mode, kgs, minScore, offsets, explain } = flags;
  const given = parseRequest(runOptions, { title, language, labelLanguage, mode, kgs, minScore, offsets, explain });
  if (!earlier) return given;
  for (const [name, value] of Object.entries(given)) unchanged(name, value, earlier.options[name as keyof RunOptions]);
  return earlier.options;
}

export function unchanged<Value>(name: string, given: Value | undefined, fixed: Value): Value {
  if (given === undefined || isDeepStrictEqual(given, fixed)) return fixed;
  const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  throw refuse(
    `The earlier run had ${fixed === undefined ? `no ${flag}` : `${flag} ${fixed}`}. Leave it out, or start a new run.`,
  );
}

/** Where an earlier run's snapshot may still be. The starter graph is made again where none is named. */
export function snapshotOf(earlier: SavedRun, folder: DataFolder): string | undefined {
  const name = whereIs(earlier, folder);
  if (!name && !earlier.starter) throw lacking(earlier);
  return name;
}

export function formatNameOf({ format, out }: AnnotateFlags): string {
  if (format) return format;
  if (!out) return process.stdout.isTTY ? "table" : "jsonl";
  return /\.csv$/i.test(out) ? "csv" : /\.html?$/i.test(out) ? "html" : "jsonl";
}

export async function loadFormat(name: string, versions: Versions, toFile: boolean): Promise<Format> {
  // Excel reads a file as UTF-8 only with the mark, which a program at the end of a pipe would not expect.
  if (name === "csv") return (await import("../../bulk/formats/csv.js")).csvFormat({ byteOrderMark: toFile });
  if (name !== "html") return name === "table" ? TABLE : JSON_LINES;
  const { snapshot, model, overlay, starter } = versions;
  const { htmlFormat } = await import("../../bulk/formats/html.js");
  return htmlFormat(`Snapshot ${snapshot}, model ${model}, overlay ${overlay}. ${starter ? STARTER_NOTICE : ""}`);
}
