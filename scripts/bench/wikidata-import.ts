/**
 * Times the import of a generated Wikidata dump with fat lines, beside `gzip -dc`.
 *
 *   npm run build && npx tsx scripts/bench/wikidata-import.ts [SCALE] [FILE.json.gz]
 *
 * SCALE is in slices of 390,068 items, and defaults to 10. A FILE is generated only if it is absent, and is kept.
 */
import { execFileSync } from "node:child_process";
import { createWriteStream, existsSync, mkdtempSync, renameSync, rmSync, statSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gzip, gzipSync } from "node:zlib";
import { importGraph } from "../../src/build/import-graph.js";
import { SILENT } from "../../src/build/progress.js";
import type { SourceContext } from "../../src/sources/source.js";
import { readWikidataDump } from "../../src/sources/wikidata/dump.js";

const SLICE_ITEMS = 390_068;
/** The real dump, unpacked, by rough published figures. */
const REAL_DUMP_BYTES = 1.7e12;
/** Two blocks in five are scholarly articles, about their share of Wikidata. */
const isArticleBlock = (block: number) => block % 5 < 2;
/** The file is alike throughout, so `gzip -dc` is timed on this much of it, and scaled. */
const GZIP_SAMPLE_BYTES = 500e6;
const BLOCK_ITEMS = 500;
/** Enough that no padding recurs within gzip's window. */
const PADDINGS = 1000;
const CLASSES = 20_000;
const MAX_LANGUAGES = 300;
const MAX_STATEMENTS = 1500;

let seed = 1;
/** The minimal standard generator of Park and Miller. */
function random(): number {
  seed = (seed * 48_271) % 0x7fffffff;
  return seed / 0x7fffffff;
}
const below = (limit: number) => Math.floor(random() * limit);
/** Mostly near `least`, now and then far more, as the sizes of entities are. */
const longTailed = (least: number, most: number) => Math.min(most, Math.floor(least / random() ** 0.6));
const times = (count: number, make: (n: number) => string, glue = ",") =>
  Array.from({ length: count }, (_, n) => make(n)).join(glue);
const hex = (digits: number) => times(digits / 4, () => (0x10000 + below(0x10000)).toString(16).slice(1), "");
const SYLLABLES = "ba con de er fi gra in ka lo men nu or pre qui ra sto tion ul ver wa".split(" ");
const words = (count: number) => times(count, () => times(2 + below(3), () => SYLLABLES[below(20)]!, ""), " ");

const languageOf = (n: number) => `x${n.toString(36)}`;
const term = (language: string, text: string) => `{"language":"${language}","value":"${text}"}`;
const snak = (property: string, value: string, type: string, datatype: string) =>
  `{"snaktype":"value","property":"${property}","datavalue":{"value":${value},"type":"${type}"},"datatype":"${datatype}"}`;
const itemSnak = (property: string, n: number) =>
  snak(property, `{"entity-type":"item","numeric-id":${n},"id":"Q${n}"}`, "wikibase-entityid", "wikibase-item");
const claim = (property: string, mainsnak: string, rest: string) => `"${property}":[{"mainsnak":${mainsnak},${rest}}]`;

/** All of a statement but its value: an id and, mostly, a reference. */
function statementRest(): string {
  const date = `{"time":"+20${10 + below(16)}-01-01T00:00:00Z","timezone":0,"before":0,"after":0,"precision":11,"calendarmodel":"http:\\/\\/www.wikidata.org\\/entity\\/Q1985727"}`;
  const snaks = `{"P248":[${itemSnak("P248", 1 + below(50))}],"P813":[${snak("P813", date, "time", "time")}]}`;
  const references = `,"references":[{"hash":"${hex(40)}","snaks":${snaks},"snaks-order":["P248","P813"]}]`;
  return `"type":"statement","id":"Q1$${hex(32)}","rank":"normal"${random() < 0.6 ? references : ""}`;
}

/** What makes a line fat: other languages, identifiers with references, and sitelinks. */
function padding(leastStatements: number) {
  const languages = longTailed(5, MAX_LANGUAGES);
  const name = words(2);
  const foreign = () => (random() < 0.3 ? times(8, () => `\\u04${30 + below(20)}`, "") : name);
  const terms = () => times(languages, (n) => `"${languageOf(n)}":${term(languageOf(n), foreign())}`);
  const identifier = (property: string) =>
    claim(property, snak(property, `"${hex(8)}"`, "string", "external-id"), statementRest());
  const sitelink = (site: string) => `"${site}":{"site":"${site}","title":"${foreign()}","badges":[]}`;
  return {
    labels: terms(),
    descriptions: terms(),
    claims: times(longTailed(leastStatements, MAX_STATEMENTS), (n) => identifier(`P${5000 + n}`)),
    sitelinks: times(languages - 5, (n) => sitelink(`${languageOf(n)}wiki`)),
  };
}

/** The dump, in gzip members. Articles are dropped unread, so their ids may repeat, and a few blocks serve for all. */
async function generate(file: string, items: number): Promise<void> {
  const rests = Array.from({ length: PADDINGS }, statementRest);
  const edge = (property: string, object: number) =>
    claim(property, itemSnak(property, object), rests[below(PADDINGS)]!);
  const line = (n: number, type: number, fat: ReturnType<typeof padding>) =>
    `{"type":"item","id":"Q${n}","labels":{"en":${term("en", words(1 + below(3)))},${fat.labels}},` +
    `"descriptions":{"en":${term("en", words(5))},${fat.descriptions}},` +
    `"aliases":{${random() < 0.3 ? `"en":[${times(1 + below(3), () => term("en", words(2)))}]` : ""}},` +
    `"claims":{${edge("P31", type)},${times(longTailed(2, 100), (k) => edge(`P${400 + k}`, 1 + below(items)))},${fat.claims}},` +
    `"sitelinks":{${fat.sitelinks}},"lastrevid":${below(2e9)}}`;
  const paddings = Array.from({ length: PADDINGS }, () => padding(3));
  const item = (n: number) => line(n, 2 * BLOCK_ITEMS + longTailed(1, CLASSES), paddings[below(PADDINGS)]!);
  const block = (lineOf: (n: number) => string) => `${times(BLOCK_ITEMS, lineOf, ",\n")},\n`;
  const articles = Array.from({ length: 4 }, () => gzipSync(block((n) => line(n + 1, 13_442_814, padding(8)))));
  const pack = async (n: number) =>
    isArticleBlock(n)
      ? articles[n % articles.length]
      : promisify(gzip)(
          Buffer.from(
            block((k) => item(n * BLOCK_ITEMS + k + 1)),
            "latin1",
          ),
          { level: 1, chunkSize: 4 << 20 },
        );
  const blocks = Readable.from(Array(Math.ceil(items / BLOCK_ITEMS)).keys());
  async function* members() {
    yield gzipSync("[\n");
    yield* blocks.map(pack, { concurrency: availableParallelism() + 1 });
    yield gzipSync(`${item(items + BLOCK_ITEMS + 1)}\n]\n`);
  }
  await pipeline(members, createWriteStream(`${file}.part`));
  renameSync(`${file}.part`, file);
}

/** What is timed: the whole stage, SQLite included. It runs in a process of its own, so that the peak memory is its own. */
async function importDump(file: string): Promise<object> {
  const out = `${file}.sqlite`;
  const read = (context: SourceContext) => readWikidataDump(file, context);
  const source = { name: "wikidata", role: "background", languages: ["en"], total: 0, unit: "bytes", read } as const;
  const { entities, relations } = await importGraph(source, out, SILENT);
  const diskMB = Math.round(statSync(out).size / 1e6);
  rmSync(out);
  return { entities, relations, diskMB };
}

function timed(command: string, ...args: string[]) {
  const start = performance.now();
  const output = execFileSync(command, args, { encoding: "utf8" });
  return { output, seconds: (performance.now() - start) / 1000 };
}

async function compare(scale: number, file: string): Promise<void> {
  if (!existsSync(file)) await generate(file, Math.round(scale * SLICE_ITEMS));
  console.log(`Ready after ${process.uptime().toFixed(0)} s; ${availableParallelism()} cores`);
  const packedBytes = statSync(file).size;
  const samples = Math.max(1, packedBytes / GZIP_SAMPLE_BYTES);
  const sample = timed("sh", "-c", `head -c ${GZIP_SAMPLE_BYTES} "$0" | gzip -dc 2>/dev/null | wc -c`, file);
  const imported = timed(process.execPath, ...process.execArgv, fileURLToPath(import.meta.url), "--import", file);
  const bytes = Number(sample.output) * samples;
  console.log(`${(packedBytes / 1e9).toFixed(2)} GB packed, ${(bytes / 1e9).toFixed(2)} GB unpacked`);
  console.log(imported.output.trim());
  const row = (seconds: number) => ({
    seconds: Number(seconds.toFixed(1)),
    "MB/s": Math.round(bytes / 1e6 / seconds),
    "hours for the real dump": Number((((REAL_DUMP_BYTES / bytes) * seconds) / 3600).toFixed(1)),
  });
  const gzipName = samples > 1 ? `gzip -dc (scaled from ${Math.round(100 / samples)}%)` : "gzip -dc";
  console.table({ [gzipName]: row(sample.seconds * samples), import: row(imported.seconds) });
}

const [first = "10", file] = process.argv.slice(2);
if (first === "--import") {
  const counts = await importDump(file!);
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  console.log({ ...counts, cpuSeconds: Math.round((userCPUTime + systemCPUTime) / 1e5) / 10, peakMB: maxRSS >> 10 });
} else {
  const folder = mkdtempSync(join(tmpdir(), "apex-bench-"));
  await compare(Number(first), file ?? join(folder, "dump.json.gz")).finally(() => rmSync(folder, { recursive: true }));
}
