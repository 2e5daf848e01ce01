import { execFile } from "node:child_process";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, describe, expect, it } from "vitest";
import { ApexError, build, open } from "../src/index.js";
import { packageFile } from "../src/package-files.js";
import { AD, longAd } from "./support/ads.js";
import { scratch } from "./support/scratch.js";
import { starter } from "./support/starter.js";

const { folder: dataDir, write } = scratch();
const { path: snapshot, info } = await starter();
const PYTHON = "Q28865";

describe.each([0, 1])("the library with %i workers", async (workers) => {
  const apex = await open({ snapshot, dataDir, workers });
  afterAll(() => apex.close());

  it("annotates a text or a whole request", async () => {
    const result = await apex.annotate("We use Python", { kgs: ["wikidata"] });
    expect(result).toMatchObject({ snapshot: info.id, starter: true, overlay: 0 });
    expect(result.annotations).toMatchObject([{ start: 7, end: 13, text: "Python", links: [{ id: PYTHON }] }]);
    expect(await apex.annotate({ text: "We use Python", kgs: ["wikidata"] })).toEqual(result);
  });

  it("links, ranks and looks up", async () => {
    const options = { kgs: ["wikidata"], limit: 1 };
    expect((await apex.link(["Python"], options)).results).toMatchObject([[{ id: PYTHON }]]);
    expect((await apex.rank(["You know Python."], options)).results).toMatchObject([[{ id: PYTHON }]]);
    expect((await apex.search("python", { kg: "wikidata" })).results[0]).toMatchObject({ id: PYTHON });
    expect(await apex.entity(PYTHON)).toMatchObject({ label: "Python" });
    expect(apex.info).toEqual(info);
  });

  it.each([
    ["invalid-request", () => apex.annotate(undefined as never)],
    ["invalid-request", () => apex.annotate(AD, { minscore: 1 } as never)],
    ["invalid-request", () => apex.annotate(AD, { kgs: ["onet"] })],
    ["too-large", () => apex.link(Array(1001).fill("nurse"))],
    ["not-found", () => apex.entity("Q0")],
    ["not-found", () => apex.annotate(AD, { snapshot: "../starter" })],
  ])("refuses with %s (%#)", async (code, call) => {
    const error = await call().catch((error) => error);
    expect(error).toBeInstanceOf(ApexError);
    expect(error.code).toBe(code);
  });

  it("rejects with a signal's reason", async () => {
    const controller = new AbortController();
    const call = apex.annotate(longAd(1e6), { signal: controller.signal });
    controller.abort("enough");
    await expect(call).rejects.toBe("enough");
    await expect(apex.annotate(AD, { signal: controller.signal })).rejects.toBe("enough");
  });

  it.each([
    ["forgets to close", "", 0],
    ["exits during inference", `for (let i = 0; i < 4; i++) apex.annotate(long); setTimeout(process.exit, 300, 3);`, 3],
    ["throws during inference", `apex.annotate(long); setTimeout(() => { throw new Error(); }, 300);`, 1],
  ])("lets a script end that %s", async (_, ending, status) => {
    const script = `
      import { open } from "${pathToFileURL(packageFile("dist/index.js"))}";
      const apex = await open(${JSON.stringify({ snapshot, dataDir, workers })});
      const long = "You know Python. ".repeat(50000);
      console.log((await apex.annotate("We use Python")).annotations[0].text);
      ${ending}`;
    const run = promisify(execFile)(process.execPath, ["--input-type=module", "--eval", script]);
    const { stdout } = await run.catch((error) => error);
    expect([stdout, run.child.exitCode]).toEqual(["Python\n", status]);
  });
});

it("finishes the calls under way when it closes, and takes no more", async () => {
  const apex = await open({ snapshot, dataDir, workers: 1 });
  const calls = Array.from({ length: 5 }, () => apex.annotate(AD));
  await apex.close();
  expect(new Set((await Promise.all(calls)).map(({ snapshot }) => snapshot))).toEqual(new Set([info.id]));
  await expect(apex.annotate(AD)).rejects.toMatchObject({ code: "unavailable" });
});

it("opens what it has built", async () => {
  await build({ graphs: { tools: write("tools.csv", "id,label\nT1,Frobnicator\n") } }, { dataDir });
  const apex = await open({ dataDir });
  expect(await apex.entity("T1")).toMatchObject({ kg: "tools", label: "Frobnicator", starter: false });
  await apex.close();
});
