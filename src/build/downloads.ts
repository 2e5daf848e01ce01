import { createHash } from "node:crypto";
import { join } from "node:path";
import { ApexError } from "../errors.js";
import { shippedCounts } from "../model/model-files.js";
import { packageFile } from "../package-files.js";
import type { EntityStore } from "../snapshot/entity-store.js";
import { downloadEsco } from "../sources/esco-download.js";
import type { Source, SourceContext } from "../sources/source.js";
import { fetchWikidata } from "../sources/wikidata/fetch.js";
import { withoutQualifier } from "../text/name-key.js";
import { type BuildConfig, domainOf, WIKIDATA } from "./config.js";
import { contentOf, type Importer } from "./imported.js";
import { tracked } from "./progress.js";
import type { Workshop } from "./workshop.js";

const HOUR_MS = 3_600_000;

/** The paths of ESCO's current release, one zip a language. */
export async function downloadedEsco(
  { languages, services }: BuildConfig,
  { folder, progress }: Workshop,
): Promise<string[]> {
  const paths: string[] = [];
  for (const language of services.escoUrl ? languages.slice(0, 1) : languages) {
    const options = { folder: folder.downloads, url: services.escoUrl, language };
    paths.push(
      await tracked(progress.start(`Download ESCO (${language})`, 0, "bytes"), (onBytes) =>
        downloadEsco({ ...options, onBytes }),
      ),
    );
  }
  return paths;
}

/** Imports the domain's part of Wikidata from its services, or else the starter's items, and says which. */
export async function downloadedWikidata(
  config: BuildConfig,
  domains: readonly EntityStore[],
  workshop: Workshop,
  importer: Importer,
  importDump: (path: string) => Promise<string>,
): Promise<string> {
  const { contact, services, droppedClasses } = config;
  let reason = "Wikimedia asks who is calling: add --contact with your e-mail address to get more.";
  if (contact) {
    const period = Math.floor(Date.now() / Math.max(1, services.cacheMaxAgeHours * HOUR_MS));
    const read = (context: SourceContext) => fetched({ ...config, contact }, domains, workshop, context);
    try {
      const source = { name: WIKIDATA, total: services.maxRequests, unit: "requests", read };
      return await importer(source, [period, services, droppedClasses, domains.map(contentOf)]);
    } catch (error) {
      if (!(error instanceof ApexError && error.code === "download-failed")) throw error;
      reason = error.message;
    }
  }
  workshop.warn(`This build has only the starter's Wikidata items. ${reason}`);
  return importDump(packageFile("kg/starter/wikidata.json"));
}

async function* fetched(
  config: BuildConfig & { contact: string },
  domains: readonly EntityStore[],
  { folder }: Workshop,
  context: SourceContext,
): Source {
  const { contact, services, droppedClasses } = config;
  let counted = 0;
  const options = {
    ...{ ...services, contact, droppedClasses, cacheFolder: join(folder.downloads, WIKIDATA) },
    seedIds: domainOf(config) === "jobs" ? shippedCounts().itemIds() : [],
    names: namesOf(domains),
    onProgress({ requests }: { requests: number }) {
      context.onBytes?.(requests - counted);
      counted = requests;
    },
  };
  const hash = createHash("sha256");
  let bytes = 0;
  for await (const profile of fetchWikidata(options, { ...context, onBytes: undefined })) {
    const json = JSON.stringify(profile);
    hash.update(json);
    bytes += Buffer.byteLength(json);
    yield profile;
  }
  context.onFile?.({ name: new URL(services.apiUrl).host, bytes, sha256: hash.digest("hex") });
}

/** Labels, then head words, then aliases. Wikidata names things with nouns, so short names come first. */
function namesOf(domains: readonly EntityStore[]): string[] {
  const [labels, heads, aliases] = [[], [], []] as [string[], string[], string[]];
  for (const store of domains) {
    for (const { label, kind, mentions } of store.entities(store.info.graphs[0]!)) {
      if (kind === "group") continue;
      const words = withoutQualifier(label).split(" ");
      labels.push(words.join(" "));
      // A skill is a verb and its object; in any name, the last words say what sort of thing it is.
      heads.push(words.slice(1).join(" "), words.slice(-2).join(" "), words.at(-1)!);
      aliases.push(...mentions.map(({ text }) => withoutQualifier(text)));
    }
  }
  const shortFirst = (names: string[]) => names.sort((a, b) => a.split(" ").length - b.split(" ").length);
  return [...new Set([labels, heads, aliases].flatMap(shortFirst))].filter(Boolean);
}
