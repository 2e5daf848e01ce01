import { join } from "node:path";
import { dataFolder } from "../../../src/build/data-folder.js";
import { findSnapshot } from "../../../src/build/find-snapshot.js";
import { terminalProgress } from "../../../src/cli/progress.js";
import { type BuildConfigInput, build } from "../../../src/index.js";
import { Engine } from "../../../src/service/engine.js";
import { readBytes } from "../../../src/sources/bytes.js";
import { readTable } from "../../../src/sources/table.js";

/** The public data sets, and a folder in which their snapshots are built. */
export class Bench {
  readonly #built = new Map<string, Promise<string>>();

  constructor(
    readonly data: string,
    readonly scratch: string,
  ) {}

  path(name: string): string {
    return join(this.data, name);
  }

  get sources() {
    const esco = ["en", "relations"].map((part) => this.path(`esco/esco-1.1.1-${part}.zip`));
    return { esco, wikidata: this.path("wikidata/slice.json.gz") };
  }

  /** Builds a snapshot once a run, and lends an engine on it. */
  async on<T>(name: string, config: BuildConfigInput, work: (engine: Engine) => Promise<T>): Promise<T> {
    const options = { dataDir: this.scratch, out: join(this.scratch, `${name}.sqlite`), progress: terminalProgress() };
    if (!this.#built.has(name))
      this.#built.set(
        name,
        build(config, options).then(() => options.out),
      );
    return this.#using(await this.#built.get(name), work);
  }

  onDefault<T>(work: (engine: Engine) => Promise<T>): Promise<T> {
    return this.on("pruned", this.sources, work);
  }

  onUnpruned<T>(work: (engine: Engine) => Promise<T>): Promise<T> {
    return this.on("unpruned", { ...this.sources, prune: { enabled: false } }, work);
  }

  onStarter<T>(work: (engine: Engine) => Promise<T>): Promise<T> {
    // A folder without builds has only the starter.
    return this.#using(undefined, work, join(this.scratch, "empty"));
  }

  async rows<Column extends string>(name: string, ...columns: Column[]): Promise<Record<Column, string>[]> {
    const required = Object.fromEntries(columns.map((column) => [column, [column]])) as Record<Column, Column[]>;
    const rows: Record<Column, string>[] = [];
    for await (const { fields } of readTable(readBytes(this.path(name)), name, { required })) rows.push(fields);
    return rows;
  }

  async #using<T>(
    snapshot: string | undefined,
    work: (engine: Engine) => Promise<T>,
    folder = this.scratch,
  ): Promise<T> {
    const engine = new Engine(await findSnapshot(snapshot, dataFolder(folder), terminalProgress()));
    return work(engine).finally(() => engine.close());
  }
}

export type Row = readonly (string | number | null | undefined)[];

/** As Markdown, for docs/accuracy.md. */
export function printTable(header: Row, rows: readonly Row[]): void {
  const line = (row: Row) =>
    `| ${row.map((cell) => (typeof cell === "number" ? cell.toFixed(1) : (cell ?? ""))).join(" | ")} |`;
  console.log([line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line), ""].join("\n"));
}

export function percent(values: readonly (number | boolean)[]): number {
  return (100 * values.reduce<number>((sum, value) => sum + Number(value), 0)) / values.length;
}
