import { beforeAll, describe, expect, it } from "vitest";
import { SILENT } from "../../src/build/progress.js";
import { writeSnapshot } from "../../src/build/write-snapshot.js";
import { diffSnapshots } from "../../src/snapshot/diff.js";
import { Snapshot } from "../../src/snapshot/snapshot.js";
import { alignmentOf, type Item, smallGraphs } from "../prune/small-graphs.js";

const { storeOf, newPath, embed } = smallGraphs();
const named = (id: string) => ({ id, label: id });

/** Each link is a graph and an id in it, then another of each. */
async function snapshotOf(graphs: Record<string, Item[]>, links: string[]) {
  const stores = new Map();
  for (const [name, items] of Object.entries(graphs)) {
    stores.set(name, await storeOf(name, name === "world" ? "background" : "domain", items));
  }
  const parts = [...stores.values()].map((store) => ({ store, graph: store.info.graphs[0] }));
  const alignments = links.map((link) => {
    const [subject, from, object, to] = link.split(" ") as [string, string, string, string];
    return { subject, object, rows: [alignmentOf(stores.get(subject), from, stores.get(object), to)] };
  });
  const description = { starter: false, domain: "jobs", encoder: { name: "apex", hash: "" }, settings: {} } as const;
  const path = newPath();
  await writeSnapshot({ parts, alignments, description }, path, embed, SILENT);
  return new Snapshot(path);
}

describe("diffSnapshots", () => {
  let before: Snapshot;
  let after: Snapshot;
  beforeAll(async () => {
    before = await snapshotOf(
      {
        crafts: [{ id: "metal" }, { id: "weld", parents: ["metal"] }, { id: "saw" }, { id: "glue" }],
        world: [{ id: "Q1", parents: ["Q2"] }, { id: "Q2" }, { id: "Q3" }, { id: "Q4", parents: ["Q1"] }],
        old: [{ id: "saw" }],
      },
      ["crafts weld world Q1", "crafts saw world Q3", "crafts glue world Q4"],
    );
    after = await snapshotOf(
      {
        world: [{ id: "Q4", parents: ["Q3"] }, { id: "Q3" }, { id: "Q1", related: ["Q3"] }, { id: "saw" }],
        crafts: [{ id: "saw", label: "sawing" }, { id: "join" }, { id: "weld", parents: ["join"] }, { id: "glue" }],
      },
      ["crafts weld world Q1", "world Q4 crafts glue", "crafts saw world saw"],
    );
  });

  it("matches entities by graph and id, and takes no pruned parent for a move", () => {
    const moved = (id: string, to: string, from: string) => [
      { ...named(id), parentsGained: [named(to)], parentsLost: [named(from)] },
    ];
    expect(diffSnapshots(before, after).graphs).toEqual([
      { name: "world", added: [named("saw")], removed: [named("Q2")], relabelled: [], moved: moved("Q4", "Q3", "Q1") },
      {
        name: "crafts",
        added: [named("join")],
        removed: [named("metal")],
        relabelled: [{ id: "saw", label: "sawing", was: "saw" }],
        moved: moved("weld", "join", "metal"),
      },
      { name: "old", added: [], removed: [named("saw")], relabelled: [], moved: [] },
    ]);
  });

  it("lists sameAs links gained and lost, whichever way they point", () => {
    expect(diffSnapshots(before, after).sameAs).toEqual({
      gained: [{ subject: { kg: "crafts", id: "saw", label: "sawing" }, object: { kg: "world", ...named("saw") } }],
      lost: [{ subject: { kg: "crafts", ...named("saw") }, object: { kg: "world", ...named("Q3") } }],
    });
  });

  it("finds nothing between a snapshot and itself", () => {
    const { graphs, sameAs } = diffSnapshots(after, after);
    expect(
      [...graphs.flatMap(({ name: _, ...lists }) => Object.values(lists)), sameAs.gained, sameAs.lost].flat(),
    ).toEqual([]);
  });
});
