import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { dataFolder } from "../../src/build/data-folder.js";
import { Shelf } from "../../src/build/shelf.js";
import { packageFile } from "../../src/package-files.js";
import { starter } from "./starter.js";

export interface ServeOptions {
  /** A data folder with no live snapshot gets a copy of the starter as its live one. */
  readonly dataDir: string;
  readonly workers?: number;
  /** The whole config file. */
  readonly config?: object;
  readonly args?: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
}

/** Puts a copy of the starter into a data folder, under its own id or another, and after some SQL if given. */
export async function shelveStarter(dataDir: string, id?: string, sql = ""): Promise<string> {
  const { path, info } = await starter();
  const shelf = new Shelf(dataFolder(dataDir).snapshots);
  const shelved = id ?? info.id;
  mkdirSync(shelf.folder, { recursive: true });
  copyFileSync(path, shelf.pathOf(shelved));
  const database = new Database(shelf.pathOf(shelved)).exec(sql);
  database.prepare("UPDATE info SET json = json_set(json, '$.id', ?)").run(shelved);
  database.close();
  return shelved;
}

/** The real `apex serve`, from dist/, on a free port of loopback. */
export async function serve({ dataDir, workers = 1, config, args = [], env }: ServeOptions) {
  const shelf = new Shelf(dataFolder(dataDir).snapshots);
  if (!shelf.liveId()) await shelf.setLive(await shelveStarter(dataDir));
  const configPath = join(dataDir, "config.json");
  if (config) writeFileSync(configPath, JSON.stringify(config));
  const options = ["--port", "0", "--workers", `${workers}`, ...(config ? ["--config", configPath] : []), ...args];
  const child = spawn(process.execPath, [packageFile("dist/cli/main.js"), "serve", ...options], {
    env: { ...process.env, APEX_DATA_DIR: dataDir, APEX_ADMIN_TOKEN: "", APEX_API_KEYS: "", ...env },
  });
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    log += text;
  });
  const exited = once(child, "close").then(([code, signal]) => (code ?? signal) as number | string);
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.once("data", (line) => resolve(/http:\S+/.exec(String(line))![0]));
    exited.then((status) => reject(new Error(`apex serve ended with ${status}: ${log}`)));
  });
  const token = env?.APEX_ADMIN_TOKEN ?? readFileSync(join(dataDir, "admin-token"), "utf8").trim();
  return {
    url,
    child,
    /** The exit code, or the signal that killed it. */
    exited,
    /** The headers that admin routes need. */
    admin: { Authorization: `Bearer ${token}` },
    log: () => log,
    fetch: (path: string, init?: RequestInit) => fetch(`${url}${path}`, init),
    /** Sends JSON. */
    post: (path: string, body: unknown, { headers, ...init }: RequestInit = {}) =>
      fetch(`${url}${path}`, {
        ...{ method: "POST", body: JSON.stringify(body), ...init },
        headers: { "Content-Type": "application/json", ...headers },
      }),
    stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
  };
}

export type Served = Awaited<ReturnType<typeof serve>>;
