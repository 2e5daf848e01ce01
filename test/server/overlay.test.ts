import { mkdirSync, symlinkSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { type AnnotateResult, build, open } from "../../src/index.js";
import { scratch } from "../support/scratch.js";
import { type Served, serve } from "../support/serve.js";
import { apexIn, graphCsv, TOOLS } from "../support/small-graph.js";

const { path, write } = scratch();
const dataDir = path("data");
let server: Served;

beforeAll(async () => {
  await build({ graphs: { tools: write("tools.csv", graphCsv(TOOLS)) } }, { dataDir });
  server = await serve({ dataDir, workers: 2 });
});
afterAll(() => server.stop());

const SOON = { timeout: 10_000 };
const add = (body: unknown, to = server) => to.post("/v1/overlay", body, { headers: to.admin });
const admin = (method: string, path: string) => server.fetch(path, { method, headers: server.admin });
const linksOf = ({ annotations }: AnnotateResult) =>
  annotations.flatMap(({ text, links }) => links.map(({ id }) => `${text}=${id}`));
const linked = async (text: string, mode?: string, from = server) =>
  linksOf(await (await from.post("/v1/annotate", { text, mode })).json());

describe.each(["semantic", "exact", "popularity"])("in %s mode", (mode) => {
  it("an alias, an own entity and a block hold in every worker from the reply on, until they are removed", async () => {
    const text = "We look after the big boat, and bring tea and biscuits. You know Excel.";
    const before = await linked(text, mode);
    expect(before).toContain("Excel=t3");
    const { entries } = await (
      await add([
        { type: "alias", text: "big boat", id: "t1" },
        { type: "entity", label: "Tea and Biscuits" },
        { type: "block", text: "excel", id: "t3" },
      ])
    ).json();
    for (const links of await Promise.all(Array.from({ length: 6 }, () => linked(text, mode)))) {
      expect(links).toEqual(expect.arrayContaining(["big boat=t1", "tea and biscuits=own:tea-and-biscuits"]));
      expect(links).not.toContain("Excel=t3");
    }
    for (const { number } of entries) expect((await admin("DELETE", `/v1/overlay/${number}`)).status).toBe(200);
    expect(await linked(text, mode)).toEqual(before);
  });
});

describe("an alias", () => {
  beforeAll(() => add(["IT", "K8s", "forklift", "red fox"].map((text) => ({ type: "alias", text, id: "t1" }))));

  it.each([
    ["IT is what it is. It helps.", ["IT=t1"]],
    ["k8s or K8S", ["k8s=t1", "K8S=t1"]],
    ["A forklift, and forklift driving", ["forklift=t1", "forklift driving=t6"]],
    ["red, fox and Red-Fox", ["Red-Fox=t1"]],
  ])("is found in %j", async (text, links) => expect(await linked(text, "popularity")).toEqual(links));

  it("counts in look-ups and rankings", async () => {
    const get = async (path: string) => (await server.fetch(path)).json();
    expect((await get("/v1/entities?q=fox")).results).toMatchObject([{ id: "t1" }]);
    expect((await get("/v1/entities/t1")).mentions).toContainEqual({ text: "red fox", weight: 1 });
    const { results } = await (await server.post("/v1/link", { phrases: ["red fox"] })).json();
    expect(results[0][0]).toMatchObject({ id: "t1", score: 1 });
  });
});

describe("/v1/overlay", () => {
  it.each([
    [{ type: "alias", text: "kube", id: "Kubernetes" }, 400, "Did you mean t1"],
    [{ type: "alias", text: "kube" }, 400, "id: is missing"],
    [{ text: "kube", id: "t1" }, 400, "type: must be alias, entity or block"],
    [
      [
        { type: "block", id: "t1" },
        { type: "alias", id: "t1" },
      ],
      400,
      "[1].text: is missing",
    ],
    [
      [
        { type: "block", id: "t1" },
        { type: "block", id: "t77" },
      ],
      400,
      "[1]: the snapshot has no entity t77",
    ],
    [{ type: "alias", text: "k".repeat(201), id: "t1" }, 413, "text"],
    [Array(10_001).fill({ type: "block", id: "t1" }), 413, "10000"],
  ])("refuses bad entries %#", async (body, status, detail) => {
    expect(await (await add(body)).json()).toMatchObject({ status, detail: expect.stringContaining(detail) });
  });

  it("needs the token", async () => {
    const calls = ["GET /v1/overlay", "POST /v1/overlay", "GET /v1/overlay/export", "DELETE /v1/overlay/1"];
    for (const [method, path] of calls.map((call) => call.split(" ")))
      expect((await server.fetch(path!, { method })).status).toBe(401);
  });

  it("imports, pages and exports CSV", async () => {
    const headers = { ...server.admin, "Content-Type": "text/csv" };
    const body = "Alias;ID\r\n=books;t7\r\nledgers;t7\r\n";
    expect(await (await server.fetch("/v1/overlay", { method: "POST", headers, body })).json()).toMatchObject({
      added: 2,
    });
    const page = await (await admin("GET", "/v1/overlay?id=t7&limit=1")).json();
    expect(page).toMatchObject({ total: 2, next: 1, entries: [{ type: "alias", text: "=books", kg: "tools" }] });
    expect(await (await admin("GET", "/v1/overlay/export")).text()).toContain("\nalias,'=books,t7,tools,,\n");
  });
});

describe("a change by the command line", () => {
  it("reaches the server, an open library, a replica and the other commands, and outlasts a restart", async () => {
    mkdirSync(path("replica"));
    symlinkSync(path("data/snapshots"), path("replica/snapshots"));
    const [replica, library] = await Promise.all([
      serve({ dataDir: path("replica"), args: ["--replica"] }),
      open({ dataDir }),
    ]);
    try {
      expect(await apexIn(dataDir, "overlay", "add", "alias", "dough wizard", "t10")).toMatchObject({ ok: true });
      const [text, links] = ["dough wizard", ["dough wizard=t10"]];
      await expect.poll(() => linked(text), SOON).toEqual(links);
      await expect.poll(() => linked(text, undefined, replica), SOON).toEqual(links);
      await expect.poll(async () => linksOf(await library.annotate(text)), SOON).toEqual(links);
      expect(await (await add({ type: "block", id: "t1" }, replica)).json()).toMatchObject({ code: "forbidden" });

      const out = async (...args: string[]) => (await apexIn(dataDir, ...args)).out;
      expect(linksOf(JSON.parse(await out("annotate", "--text", text)))).toEqual(links);
      expect(JSON.parse(await out("search", "dough")).results).toMatchObject([{ id: "t10" }]);
      expect(await out("export", "profiles")).not.toContain("dough");

      await server.stop("SIGKILL");
      server = await serve({ dataDir });
      expect(await linked(text)).toEqual(links);
      const [{ number }] = JSON.parse(await out("overlay", "list", "dough")).entries;
      expect((await apexIn(dataDir, "overlay", "remove", `${number}`)).err).toContain("0 added, 1 removed");
      await expect.poll(() => linked(text, "exact", replica), SOON).toEqual([]);
    } finally {
      await Promise.all([replica.stop(), library.close()]);
    }
  });
});
