import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, expect, it } from "vitest";
import { build } from "../../src/build/build.js";
import { zipOf } from "../sources/reading.js";
import { scratch } from "../support/scratch.js";
import { startWikidataServer } from "../support/wikidata-server.js";
import { buildIn, ITEMS, SKILLS_CSV } from "./graphs.js";

const { path } = scratch();
const zip = await zipOf({ "skills_en.csv": SKILLS_CSV });
const esco = createServer(({ url }, response) =>
  url === "/esco.zip" ? response.end(zip) : response.writeHead(404).end(),
);
await once(esco.listen(0, "127.0.0.1"), "listening");
const wikidata = await startWikidataServer(ITEMS);
afterAll(() => Promise.all([esco.close(), wikidata.close()]));

const { contact, ...services } = wikidata.settings;
const configOf = (file, more = {}) => ({
  download: true,
  services: { ...services, escoUrl: `http://127.0.0.1:${esco.address().port}/${file}`, cacheMaxAgeHours: 0 },
  ...more,
});
const sourcesOf = ({ snapshot }) => snapshot.info.graphs.map(({ name, sources }) => [name, sources.length]);

it("joins the starter's items to ESCO where there is no contact, and says so", async () => {
  const result = await build(...buildIn(path("data"), configOf("esco.zip")));
  expect(result.snapshot.info).toMatchObject({
    starter: false,
    graphs: [{ entities: 3 }, { sources: [{ name: "wikidata.json" }] }],
  });
  expect(result.warnings).toEqual([expect.stringMatching(/only the starter's Wikidata items.*--contact/)]);
  expect(wikidata.requests).toEqual([]);
});

it("fetches the items that the model knows, those with ESCO's names, and their types", async () => {
  const result = await build(...buildIn(path("data"), configOf("esco.zip", { contact })));
  expect(sourcesOf(result)).toEqual([
    ["esco", 1],
    ["wikidata", 1],
  ]);
  expect(result.snapshot.info.graphs[1].entities).toBe(4);
  expect(result.warnings).toEqual([]);
  expect(JSON.stringify(result.snapshot.info)).not.toContain(contact);
});

it("still gives all of ESCO when Wikidata fails", async () => {
  wikidata.intercept = () => ({ status: 503, body: "" });
  const result = await build(...buildIn(path("data"), configOf("esco.zip", { contact })));
  expect(result.snapshot.info.graphs[0].entities).toBe(3);
  expect(result.warnings).toEqual([expect.stringMatching(/only the starter's Wikidata items.*503/)]);
});

it("says how to download ESCO by hand when that fails", async () => {
  await expect(build(...buildIn(path("data"), configOf("gone.zip")))).rejects.toThrow(/--esco/);
});
