import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { ApexError, messageOf } from "../errors.js";
import { using } from "../snapshot/using.js";
import { openState, readState } from "../state/database.js";
import { REMEMBERED_REBUILDS, type RebuildRecord, storedRebuilds, storeRebuild } from "../state/rebuild-history.js";
import type { LiveSnapshot } from "./live-snapshot.js";
import type { Ending } from "./rebuild.js";
import type { RebuildSettings } from "./settings.js";
import { startProcess } from "./start-process.js";

interface RebuildsOptions {
  readonly live: LiveSnapshot;
  readonly configPath: string | undefined;
  readonly settings: RebuildSettings;
}

const SERVER_STOPPED: Ending = { status: "killed", message: "The server stopped during this rebuild." };

/** A server's rebuilds, one at a time. The history is held in memory too, so that a full disk shows in it. */
export class Rebuilds extends EventEmitter<{ ended: [RebuildRecord]; trouble: [message: string] }> {
  readonly #options: RebuildsOptions;
  #history: RebuildRecord[] = [];
  #running: { kill(): void; readonly ended: Promise<void> } | undefined;
  #isClosed = false;

  constructor(options: RebuildsOptions) {
    super();
    this.#options = options;
  }

  /** The newest first. */
  get history(): readonly RebuildRecord[] {
    return this.#history;
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  /** Reads the history, and ends the record of a rebuild whose server was killed. */
  recover(): void {
    this.#history =
      using(readState(this.#options.live.service.folder), (state) => state && storedRebuilds(state)) ?? [];
    for (const record of this.#history) if (record.status === "running") this.#end(record, SERVER_STOPPED);
  }

  start(trigger: RebuildRecord["trigger"]): RebuildRecord {
    if (this.#running) throw new ApexError("conflict", "A rebuild is running. GET /v1/rebuilds shows how far it is.");
    const { live, configPath, settings } = this.#options;
    const record: RebuildRecord = { id: randomUUID(), trigger, status: "running", startedAt: new Date().toISOString() };
    const order = { folder: live.service.folder, configPath, settings, servedPath: live.ownPath };
    const { pid, kill, ended } = startProcess(order, (news) => Object.assign(record, news));
    record.pid = pid;
    this.#history = [record, ...this.#history.slice(0, REMEMBERED_REBUILDS - 1)];
    this.#store(record);
    this.#running = { kill, ended: ended.then(async (ending) => this.#end(record, await this.#conclude(ending))) };
    return record;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#running?.kill();
    await this.#running?.ended;
  }

  /** By the time that the history says `published`, requests get the new snapshot. */
  async #conclude(ending: Ending): Promise<Ending> {
    const { live, settings } = this.#options;
    if (this.#isClosed) return ending.status === "killed" ? SERVER_STOPPED : ending;
    try {
      if (ending.status === "published") await live.adopt();
    } catch (error) {
      return { ...ending, status: "failed", message: `The server cannot load the new snapshot: ${messageOf(error)}` };
    }
    await live
      .trim(settings.keep)
      .catch((error) => this.emit("trouble", `Old snapshots cannot be removed: ${messageOf(error)}`));
    return ending;
  }

  #end(record: RebuildRecord, ending: Ending): void {
    const gone = { pid: undefined, progress: undefined, message: undefined };
    Object.assign(record, gone, ending, { endedAt: new Date().toISOString() });
    this.#running = undefined;
    this.#store(record);
    this.emit("ended", record);
  }

  #store(record: RebuildRecord): void {
    try {
      using(openState(this.#options.live.service.folder), (state) => storeRebuild(state, record));
    } catch (error) {
      this.emit("trouble", `The history of rebuilds cannot be saved: ${messageOf(error)}`);
    }
  }
}
