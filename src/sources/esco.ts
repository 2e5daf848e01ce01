import { ApexError } from "../errors.js";
import { PREFERRED_WEIGHT } from "../graph/profile.js";
import { checkSize } from "./archive.js";
import { readBytes } from "./bytes.js";
import { Concepts, isWanted, primaryLanguage, toProfiles, type Variants } from "./concepts.js";
import {
  checkSizes,
  closeFiles,
  type EscoFile,
  type EscoPart,
  findEscoFiles,
  MAX_TABLE_BYTES,
  MAX_TOTAL_BYTES,
} from "./esco-files.js";
import { splitGenderPair } from "./gender-pairs.js";
import { addRdfConcepts } from "./rdf-concepts.js";
import { RdfGraph } from "./rdf-graph.js";
import type { Source, SourceContext } from "./source.js";

/** Reads ESCO from its CSV downloads (zips, folders or single files) or from its SKOS export. */
export async function* readEsco(paths: readonly string[], context: SourceContext): Source {
  const files: EscoFile[] = [];
  const concepts = new Concepts();
  try {
    for (const path of new Set(paths)) files.push(...(await findEscoFiles(path)));
    await readFiles(files, concepts, context);
  } finally {
    closeFiles(files);
  }

  const described = [...concepts.values()].filter(({ kind }) => kind);
  if (described.length > 0) {
    for (const { id, kind } of concepts.values())
      if (!kind) context.onNote?.("relations of an unknown concept dropped", id);
  }
  const unnamed = new Set(context.languages);
  let count = 0;
  for (const profile of toProfiles(described, context, genderForms)) {
    for (const { language } of profile.mentions) unnamed.delete(language ?? context.languages[0]!);
    count++;
    yield profile;
  }
  if (count === 0) {
    const remedy = `Add the download that has skills_${context.languages[0]}.csv, or give a graph that is not ESCO with --kg.`;
    const fault = `there are no ESCO concepts with a name in ${context.languages.join(" or ")}`;
    throw new ApexError("invalid-file", `${paths.join(", ")}: ${fault}. ${remedy}`);
  }
  for (const language of unnamed) context.onNote?.("no ESCO names in a language", language);
}

/** The size on disk of the files that `readEsco` reads, which is what its `onBytes` adds up to. */
export async function escoBytes(paths: readonly string[]): Promise<number> {
  let total = 0;
  for (const path of new Set(paths)) {
    const files = await findEscoFiles(path);
    closeFiles(files);
    for (const { bytes } of files) total += bytes;
  }
  return total;
}

const genderForms: Variants = ({ text, language, weight }, { kind }) =>
  kind === "occupation" ? splitGenderPair(text, language, weight === PREFERRED_WEIGHT) : [];

async function readFiles(files: readonly EscoFile[], concepts: Concepts, context: SourceContext): Promise<void> {
  const fileOf = new Map(files.flatMap((file) => file.parts.map((part) => [part, file] as const)));
  const parts = chooseParts([...fileOf.keys()], context);
  checkSizes(parts);
  checkReleases(parts);

  let reportedBytes = 0;
  const onBytes = (count: number) => {
    reportedBytes += count;
    context.onBytes?.(count);
  };
  const onFile = (version?: string): SourceContext["onFile"] =>
    context.onFile && ((file) => context.onFile?.({ ...file, ...(version ? { version } : {}) }));

  const graph = new RdfGraph(context);
  for (const { name, table, language, version, member } of parts) {
    const stream = member
      ? withProgress(member.read(), member.storedBytes / member.bytes, onBytes)
      : readBytes(name, { onBytes, onFile: onFile(version) });
    const bytes = limited(stream, name, table ? MAX_TABLE_BYTES : MAX_TOTAL_BYTES);
    await (table ? table.read({ name, bytes, language }, concepts) : graph.read(bytes, name));
  }
  addRdfConcepts(graph, concepts, context, "esco");

  for (const { path, archive } of new Set(parts.map((part) => fileOf.get(part)!))) {
    if (!archive || !context.onFile) continue;
    const { version } = parts.find((part) => fileOf.get(part)!.path === path)!;
    // A zip is read in pieces, so its hash takes a pass of its own.
    for await (const _ of readBytes(path, { onFile: onFile(version) }));
  }
  onBytes(files.reduce((total, { bytes }) => total + bytes, 0) - reportedBytes);
}

/** The parts to read: concepts in the order of the languages, then one language's copy of each other table. */
function chooseParts(parts: readonly EscoPart[], context: SourceContext): EscoPart[] {
  const place = ({ language }: EscoPart) => {
    if (!isWanted(language, context)) return context.languages.length;
    return language ? context.languages.indexOf(primaryLanguage(language)) : 0;
  };
  const sorted = parts.toSorted((a, b) => place(a) - place(b));
  const firstPlace = new Map(sorted.toReversed().map((part) => [part.table, place(part)]));
  return [
    ...sorted.filter(({ table, language }) => (!table || table.translated) && isWanted(language, context)),
    ...sorted.filter((part) => part.table?.translated === false && place(part) === firstPlace.get(part.table)),
  ];
}

/** Translations may be of another release, but two releases of one table would blend into neither. */
function checkReleases(parts: readonly EscoPart[]): void {
  const releases = new Map<unknown, Map<string, EscoPart>>();
  for (const part of parts.filter(({ version }) => version)) {
    const byLanguage = releases.get(part.table) ?? new Map<string, EscoPart>();
    const other = byLanguage.get(part.language) ?? part;
    if (other.version !== part.version) {
      const fault = `they are from ESCO ${other.version} and ${part.version}. Give the files of one release.`;
      throw new ApexError("invalid-file", `${other.name} and ${part.name}: ${fault}`);
    }
    releases.set(part.table, byLanguage.set(part.language, part));
  }
}

async function* withProgress(stream: AsyncIterable<Buffer>, ratio: number, onBytes: (count: number) => void) {
  for await (const chunk of stream) {
    onBytes(Math.floor(chunk.length * ratio));
    yield chunk;
  }
}

/** Holds a `.gz` file, whose unpacked size is not known beforehand, to the same limit as a zip. */
async function* limited(stream: AsyncIterable<Buffer>, name: string, limitBytes: number) {
  let bytes = 0;
  for await (const chunk of stream) {
    bytes += chunk.length;
    checkSize(name, bytes, limitBytes);
    yield chunk;
  }
}
