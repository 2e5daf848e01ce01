import { execFile } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { promisify } from "node:util";
import Database from "better-sqlite3";
import { describe, expect, it } from "vitest";
import { EMPTY_OVERLAY } from "../../src/annotate/overlay.js";
import { dataFolder } from "../../src/build/data-folder.js";
import { packageFile } from "../../src/package-files.js";
import { using } from "../../src/snapshot/using.js";
import { openState, readState, statePath } from "../../src/state/database.js";
import { MIGRATIONS } from "../../src/state/migrations.js";
import { OverlayDraft } from "../../src/state/overlay-draft.js";
import { readOverlay } from "../../src/state/overlay-revisions.js";
import { scratch } from "../support/scratch.js";

const { folder: root, path, write } = scratch();
const ROW = { type: "alias", kg: "tools", id: "t1", text: "k8s", kind: null, description: "" } as const;
const NOBODY = 65534;

/** Runs a script in a process of its own, with `folder` and the state's modules in scope. */
async function inProcess(dataDir: string, script: string): Promise<string> {
  const load = (name: string) => `await import(${JSON.stringify(packageFile(`dist/state/${name}.js`))})`;
  const prelude = `
    const [{ openState }, { OverlayDraft }] = [${load("database")}, ${load("overlay-draft")}];
    const { readOverlay } = ${load("overlay-revisions")};
    const folder = ${JSON.stringify(dataFolder(dataDir))};`;
  return (await promisify(execFile)(process.execPath, ["--input-type=module", "-e", prelude + script])).stdout;
}

describe("the state", () => {
  it("is not created by reading", () => {
    const folder = dataFolder(path("absent"));
    expect(readOverlay(folder)).toEqual(EMPTY_OVERLAY);
    expect(() => readOverlay(folder, 3)).toThrow("no revision 3");
    expect(existsSync(folder.root)).toBe(false);
  });

  it("is for its owner only, with a log and durable commits", () => {
    const folder = dataFolder(path("fresh"));
    using(openState(folder), (state) => {
      const settings = ["journal_mode", "synchronous"].map((name) => state.pragma(name, { simple: true }));
      expect(settings).toEqual(["wal", 2]);
      const modes = readdirSync(folder.root).map((name) => statSync(`${folder.root}/${name}`).mode & 0o777);
      expect(modes).toEqual([0o600, 0o600, 0o600]);
    });
  });

  it("keeps its entries through a migration", () => {
    const folder = dataFolder(path("older"));
    mkdirSync(folder.root);
    using(new Database(statePath(folder)).exec(`${MIGRATIONS[0]}; PRAGMA user_version = 1`), (state) =>
      OverlayDraft.commit(state, (draft) => draft.add(ROW)),
    );
    expect(readOverlay(folder).aliases).toEqual([{ text: "k8s", id: "t1", kg: "tools" }]);
    expect(using(readState(folder), (state) => state!.pragma("user_version", { simple: true }))).toBe(
      MIGRATIONS.length,
    );
  });

  it("refuses a newer version, and a file that is no database", () => {
    const folder = dataFolder(path("newer"));
    using(openState(folder), (state) => state.pragma("user_version = 999"));
    expect(() => readState(folder)).toThrow(/newer apex.*Upgrade apex/);
    write("state.sqlite", "Not a database, though long enough to hold the header of one. ".repeat(9));
    expect(() => readState(dataFolder(root))).toThrow(/state.sqlite is damaged/);
  });

  it("is read from a read-only folder", async () => {
    const folder = dataFolder(path("read-only"));
    using(openState(folder), (state) => OverlayDraft.commit(state, (draft) => draft.add(ROW)));
    chmodSync(root, 0o755);
    chmodSync(statePath(folder), 0o444);
    chmodSync(folder.root, 0o555);
    // Permissions do not bind root. The first read loads SQLite's addon while that is still allowed.
    const script = `if (process.getuid() === 0) { openState({ root: ${JSON.stringify(path("warm"))} }).close(); process.setuid(${NOBODY}); }
      console.log(readOverlay(folder).aliases[0].text);`;
    expect(await inProcess(folder.root, script).finally(() => chmodSync(folder.root, 0o755))).toBe("k8s\n");
    expect(readdirSync(folder.root)).toEqual(["state.sqlite"]);
  });

  it("waits for another process that is creating it", async () => {
    const folder = dataFolder(path("contended"));
    mkdirSync(folder.root);
    const other = new Database(statePath(folder)).exec("BEGIN IMMEDIATE");
    const marker = path("about-to-open");
    const opened = inProcess(
      folder.root,
      `(await import("node:fs")).writeFileSync(${JSON.stringify(marker)}, "");
      console.log(openState(folder).pragma("journal_mode", { simple: true }));`,
    );
    await expect.poll(() => existsSync(marker), { timeout: 30_000 }).toBe(true);
    setTimeout(() => other.close(), 300);
    expect(await opened).toBe("wal\n");
  });

  it("loses nothing when several processes create and write it at once", async () => {
    const startMs = Date.now() + 1500;
    const writer = (name: string) => `
      await new Promise((resolve) => setTimeout(resolve, ${startMs} - Date.now()));
      for (let i = 0; i < 10; i++) {
        const state = openState(folder);
        OverlayDraft.commit(state, (draft) => draft.add({ ...${JSON.stringify(ROW)}, text: "${name}" + i }));
        state.close();
      }`;
    await Promise.all([..."abcd"].map((name) => inProcess(path("shared"), writer(name))));
    const { revision, aliases } = readOverlay(dataFolder(path("shared")));
    expect([revision, aliases.length]).toEqual([40, 40]);
  });
});
