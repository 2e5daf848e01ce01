import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { ApexError } from "../errors.js";
import { EntityStore } from "../snapshot/entity-store.js";
import { FORMAT_VERSION } from "../snapshot/schema.js";
import { using } from "../snapshot/using.js";
import { STANDARD_INPUT } from "../sources/bytes.js";
import { escoBytes, readEsco } from "../sources/esco.js";
import { readGraph } from "../sources/graph.js";
import { readWikidataDump } from "../sources/wikidata/dump.js";
import { type BuildConfig, ESCO, WIKIDATA } from "./config.js";
import { downloadedEsco, downloadedWikidata } from "./downloads.js";
import { fingerprint, stamps } from "./fingerprint.js";
import { type GraphSource, importGraph } from "./import-graph.js";
import { IMPORT_RECIPE, type Importer, withStores } from "./imported.js";
import { filePrefix, type Workshop } from "./workshop.js";

/** Imports each graph of a build, domain graphs first. */
export async function importStage(config: BuildConfig, workshop: Workshop): Promise<string[]> {
  const { languages, droppedClasses, graphs, download } = config;
  const importer: Importer = (source, inputs) => {
    const role = source.name === WIKIDATA ? "background" : "domain";
    const onSpared = (path: string) =>
      workshop.progress.say(`A larger import is kept. Delete it, or build from it with --wikidata ${path}`);
    return workshop.file(
      stageOf(source.name),
      fingerprint(IMPORT_RECIPE, FORMAT_VERSION, languages, inputs),
      (path) => importGraph({ ...source, role, languages }, path, workshop.progress),
      role === "background" ? onSpared : undefined,
    );
  };
  const importFiles = (name: string, paths: readonly string[], read: GraphSource["read"], bytes?: number) => {
    // Standard input cannot be told from its last content.
    const piped = paths.includes(STANDARD_INPUT);
    const files = piped ? [] : stamps(paths);
    const total = bytes ?? files.reduce((sum, file) => sum + file.bytes, 0);
    return importer({ name, read, total, unit: "bytes" }, [piped ? randomUUID() : files, droppedClasses]);
  };
  const importDump = (path: string) =>
    importFiles(WIKIDATA, [path], (context) => readWikidataDump(path, context, { droppedClasses }));

  checkSources(config);
  const earlier = earlierImport(config);
  const imported: string[] = [];
  const esco =
    config.esco.length === 0 && download && !graphs[ESCO] ? await downloadedEsco(config, workshop) : config.esco;
  if (esco.length > 0)
    imported.push(await importFiles(ESCO, esco, (context) => readEsco(esco, context), await escoBytes(esco)));
  const named = Object.entries(graphs).sort(([a], [b]) => Number(a === WIKIDATA) - Number(b === WIKIDATA));
  for (const [name, paths] of named)
    imported.push(await importFiles(name, paths, (context) => readGraph(paths, context)));
  if (config.wikidata) imported.push(earlier ?? (await importDump(config.wikidata)));
  else if (download && !graphs[WIKIDATA]) {
    imported.push(
      await withStores(imported, (domains) => downloadedWikidata(config, domains, workshop, importer, importDump)),
    );
  }
  return imported;
}

function stageOf(graph: string): string {
  return `import ${graph}`;
}

/** An imported file can stand in for its dump, which may have been piped or deleted since. */
function earlierImport({ wikidata, languages }: BuildConfig): string | undefined {
  if (!wikidata || !basename(wikidata).startsWith(filePrefix(stageOf(WIKIDATA)))) return undefined;
  const held = using(new EntityStore(wikidata), ({ info }) => info.graphs[0]!.languages.join());
  if (held === languages.join()) return wikidata;
  throw new ApexError("invalid-config", `${wikidata} was imported with --languages ${held}. Give those, or the dump.`);
}

/** Finds a missing file before hours go on another. */
function checkSources({ esco, wikidata, graphs, download, align, prune }: BuildConfig): void {
  const refuse = (message: string) => new ApexError("invalid-config", message);
  const paths = [...esco, ...(wikidata ? [wikidata] : []), ...Object.values(graphs).flat()];
  if (paths.length === 0 && !download)
    throw refuse("There is nothing to build from. Give --download, --esco, --kg or --config.");
  if (esco.length > 0 && graphs[ESCO])
    throw refuse(`Two graphs are called ${ESCO}. Give the one from --kg another name.`);
  if (wikidata && graphs[WIKIDATA])
    throw refuse(`Two graphs are called ${WIKIDATA}. Give the one from --kg another name.`);
  const others = [...align.mappings, ...prune.seedIdFiles, ...prune.seedDocuments, ...prune.watchIdFiles];
  stamps([...paths, ...others].filter((path) => path !== STANDARD_INPUT));
}
