import fc from "fast-check";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { parseRequest } from "../../src/annotate/requests.js";
import { dataFolder } from "../../src/build/data-folder.js";
import { build } from "../../src/index.js";
import { Snapshot } from "../../src/snapshot/snapshot.js";
import { openState, type State } from "../../src/state/database.js";
import { formatOverlayCsv, readOverlayCsv } from "../../src/state/overlay-csv.js";
import { OverlayDraft } from "../../src/state/overlay-draft.js";
import { addEntries, removeEntries } from "../../src/state/overlay-edits.js";
import { newEntry, wordsOf } from "../../src/state/overlay-entry.js";
import { listEntries, orphanedEntries } from "../../src/state/overlay-listing.js";
import { overlayAt } from "../../src/state/overlay-revisions.js";
import { scratch } from "../support/scratch.js";
import { graphCsv, TOOLS } from "../support/small-graph.js";

const { path, write } = scratch();
let snapshot: Snapshot;
let state: State;
let states = 0;

beforeAll(async () => {
  const graphs = {
    tools: write("tools.csv", graphCsv(TOOLS)),
    trades: write("trades.csv", graphCsv(["t10,pastry cook,occupation,", "Q7,cooper,occupation,"])),
  };
  snapshot = new Snapshot(
    (await build({ graphs, align: { enabled: false } }, { dataDir: path("build") })).snapshot!.path,
  );
});
afterAll(() => snapshot.close());
beforeEach(() => {
  state = openState(dataFolder(path(`state-${states++}`)));
});
afterEach(() => state.close());

const alias = (text: string, id: string, kg?: string) => ({ type: "alias", text, id, kg });
const add = (...inputs: unknown[]) =>
  addEntries(
    state,
    inputs.map((input) => ({ entry: parseRequest(newEntry, input) })),
    snapshot,
  );
const imported = async (csv: string | Buffer, replace = false) =>
  addEntries(state, await readOverlayCsv([Buffer.from(csv)], "o.csv"), snapshot, { replace });
const listed = () => listEntries(state).entries.map((entry) => `${entry.type} ${wordsOf(entry)} ${entry.id}`);

describe("editing the overlay", () => {
  it("keeps every revision readable", () => {
    const [first] = add(alias("k8s", "t1")).entries;
    add({ type: "block", id: "t3" });
    expect(removeEntries(state, [first!.number])).toEqual({ revision: 3, added: 0, removed: 1 });
    const sizes = [0, 1, 2, 3]
      .map((revision) => overlayAt(state, revision))
      .map((o) => [o.aliases.length, o.blocks.length]);
    expect(sizes).toEqual([
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ]);
    expect(overlayAt(state, 3).blocks).toEqual([{ text: null, id: "t3", kg: "tools" }]);
  });

  it("makes no revision of what is there already", () => {
    const { entries } = add(alias("k8s", "t1"), alias(" k8s\n", "t1"));
    expect(add(alias("k8s", "t1"))).toEqual({ revision: 1, added: 0, removed: 0, entries });
  });

  it("gives words one meaning in each graph, the latest", () => {
    add(alias("snake", "t1"), alias("snake", "https://www.wikidata.org/wiki/Q7"));
    add(alias("Snakes", "t2"));
    expect(listed()).toEqual(["alias snake Q7", "alias Snakes t2"]);
  });

  it("replaces an own entity and keeps its aliases, until it is removed", () => {
    add({ type: "entity", label: "Acme C++", aliases: ["acpp"] });
    const [entity] = add({ type: "entity", label: "Acme Plus", id: "own:acme-c++", kind: "tool" }).entries;
    expect(listed()).toEqual(["alias acpp own:acme-c++", "entity Acme Plus own:acme-c++"]);
    removeEntries(state, [entity!.number]);
    expect(listed()).toEqual([]);
  });

  it.each([
    [alias("kube", "Kubernetes"), "no entity Kubernetes. Did you mean t1 (Kubernetes)?"],
    [alias("zzz", "t99"), "no entity t99. Find the id"],
    [alias("zzz", "t1", "trades"), "trades has no entity t1"],
    [alias("zzz", "t1", "esco"), 'no graph "esco". It has tools, trades, own'],
    [alias("cook", "t10"), "tools and trades both have an entity t10"],
    [alias("?!", "t1"), "text: a name needs a letter or a digit"],
    [alias("x".repeat(201), "t1"), "text: Too big"],
    [alias("first", "t2"), 'says that "first" means t1'],
    [{ type: "alias", text: "k8s" }, "id: is missing"],
    [{ type: "synonym" }, "type: must be alias, entity or block"],
    [{ type: "entity", label: "Python", id: "t2" }, "has an entity t2 already"],
    [{ type: "block", id: "t1", text: "" }, "a name needs a letter"],
  ])("refuses %j, and the entries beside it", (entry, message) => {
    expect(() => add(alias("first", "t1"), entry)).toThrow(message);
    expect(listEntries(state)).toMatchObject({ revision: 0, total: 0 });
  });

  it("removes all the numbers or none", () => {
    add(alias("k8s", "t1"));
    expect(() => removeEntries(state, [1, 2])).toThrow("no entry 2");
    expect(listed()).toHaveLength(1);
  });

  it("lists by page, type, id and words", () => {
    add(alias("k8s", "t1"), alias("Kube", "t1"), alias("py", "t2"), { type: "block", id: "t2", text: "snake" });
    const numbers = (query: object) => listEntries(state, query).entries.map(({ number }) => number);
    expect([{ type: "block" }, { id: "t2" }, { q: "K" }, { q: "%" }].map(numbers)).toEqual([
      [4],
      [3, 4],
      [1, 2, 4],
      [],
    ]);
    expect(listEntries(state, { limit: 2, offset: 1 })).toMatchObject({ total: 4, next: 3, entries: { length: 2 } });
  });
});

describe("the overlay as CSV", () => {
  const CLEAN = "type,text,id,kind\nalias,zbx,own:zörblax,\nentity,Zörblax,,tool\nblock,,t3,\n";
  const ENTRIES = ["entity Zörblax own:zörblax", "alias zbx own:zörblax", "block  t3"];

  it.each([
    ["a clean file", CLEAN],
    ["semicolons and CRLF", CLEAN.replaceAll(",", ";").replaceAll("\n", "\r\n")],
    ["a title and empty rows", `Our aliases\n\n${CLEAN.replace("\nblock", "\n,,,\nblock")}`],
    ["capitals", CLEAN.replace(/^.*|alias|block|tool/g, (word) => word.toUpperCase())],
    ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
  ])("reads %s, and changes nothing the second time", async (_, csv) => {
    await imported(csv);
    expect(listed()).toEqual(ENTRIES);
    expect(await imported(csv)).toMatchObject({ revision: 1, added: 0, removed: 0 });
  });

  it("takes a table of aliases without a type", async () => {
    await imported("alias,id\nk8s,t1\n");
    expect(listed()).toEqual(["alias k8s t1"]);
  });

  it.each([
    [`${CLEAN}alias,kube,t77,\n`, "o.csv, line 5: the snapshot has no entity t77"],
    [`${CLEAN}\nalias,--,t1,\n`, "o.csv, line 6: text: a name needs a letter"],
    [`${CLEAN},kube,t1,\n`, "o.csv, line 5: type: must be"],
    [`${CLEAN}entity,Zörblax,,skill\n`, "line 5: another entry (o.csv, line 3) describes"],
    ["typ,text,id\nblock,snake,t2\n", 'no header names a column "type"'],
    ["type,words,id\nblock,snake,t2\n", 'no column is named "text"'],
    ["type,text,id\nalias,k8s,t1\nblock,sna", "line 3: the row has 2 of the header's 3 cells"],
  ])("imports nothing of %j", async (csv, message) => {
    await expect(imported(csv)).rejects.toThrow(message);
    expect(listed()).toEqual([]);
  });

  it("replaces the overlay, but leaves no alias without its own entity", async () => {
    await imported(CLEAN);
    await expect(imported("alias,id,kg\nzbx,own:zörblax,own\n", true)).rejects.toThrow("no entity own:zörblax");
    expect(await imported("type,text,id\nblock,,t3\nalias,py,t2\n", true)).toMatchObject({ added: 1, removed: 2 });
    expect(listed()).toEqual(["block  t3", "alias py t2"]);
  });

  it("imports its own export, also where an entity has left the snapshot", async () => {
    const row = { type: "alias", kg: "gone", id: "g1", text: "fax", kind: null, description: "" } as const;
    OverlayDraft.commit(state, (draft) => draft.add(row));
    add(alias("k8s", "t1"));
    expect(orphanedEntries(state, snapshot).map(wordsOf)).toEqual(["fax"]);
    expect(await imported(formatOverlayCsv(listEntries(state).entries), true)).toMatchObject({ added: 0, removed: 0 });
  });

  it("round-trips any text, and starts no cell with a formula", async () => {
    const unit = fc.oneof(fc.constantFrom(..."=+-@'\",;|\t\n a1é"), fc.string({ unit: "binary", maxLength: 1 }));
    const text = fc.string({ unit, maxLength: 8 });
    const entity = fc.record({
      label: text.map((start) => `${start}x`),
      id: text.map((id) => `${id}y`),
      description: text,
    });
    await fc.assert(
      fc.asyncProperty(entity, async (fields) => {
        const csv = formatOverlayCsv(add({ type: "entity", ...fields }).entries);
        expect(csv.replace(/"([^"]|"")*"/g, (cell) => cell[1]!)).not.toMatch(/(^|[,;])[=+\-@]/m);
        expect(await imported(csv)).toMatchObject({ added: 0, removed: 0 });
      }),
      { seed: 5, numRuns: 150 },
    );
  });
});
