import { existsSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { readWikidataDump } from "../../../src/sources/wikidata/dump.js";
import { fetchWikidata } from "../../../src/sources/wikidata/fetch.js";
import type { FetchOptions, FetchProgress } from "../../../src/sources/wikidata/fetch-options.js";
import { PAGE_ROWS } from "../../../src/sources/wikidata/query-service.js";
import { scratch } from "../../support/scratch.js";
import { describeWithData, shared } from "../../support/shared.js";
import {
  type DumpEntity,
  dumpEntities,
  type Reply,
  type SeenRequest,
  startWikidataServer,
  type WikidataServer,
} from "../../support/wikidata-server.js";
import { collect, entity, terms } from "./entities.js";

const { path, write } = scratch();
const UUID = "0a1b2c3d-0000-4000-8000-123456789abc";
const range = (from: number, count: number) => Array.from({ length: count }, (_, n) => `Q${from + n}`);
const known = (count: number) => ({ sitelinks: Object.fromEntries(range(1, count).map((site) => [site, {}])) });
const AWKWARD_NAMES = ['6" pipe', "a\\b", '"@en } ?item ?p ?name } #', "R&D + 100%", "café 😀"];

const WORLD = [
  entity("Q1", "welding", { P4644: UUID, P279: "Q2", P2283: ["Q90", "Q91"] }),
  entity("Q2", "joining", { P279: "Q3" }),
  entity("Q3", "process", { P279: "Q2" }),
  entity("Q4", "torch"),
  entity("Q5", "arc welding", { P279: "Q1" }),
  entity("Q6", "On welding", { P31: "Q13442814", P1269: "Q1" }),
  entity("Q10", "Ada", { P31: "Q11" }),
  entity("Q11", "programming language"),
  ...range(100, 30).map((id, n) => entity(id, `language ${n}`, { P31: "Q11" }, known(n))),
  entity("Q20", "Machine Learning"),
  entity("Q21", "", {}, { labels: terms({ mul: "SQL" }) }),
  entity("Q22", "bookkeeper", {}, { aliases: terms({ en: ["accounts clerk"] }) }),
  entity("Q23", "", {}, { labels: terms({ de: "Schlosser", en: "fitter" }) }),
  entity("Q30", "baker", { P279: "Q39" }),
  entity("Q31", "Baker", { P31: "Q4167410" }, known(50)),
  ...range(200, 10).map((id, n) => entity(id, "Baker", {}, known(n))),
  ...AWKWARD_NAMES.map((name, n) => entity(`Q${300 + n}`, name)),
  ...range(1000, 400).map((id) => entity(id, `island ${id}`)),
  entity("P279", "subclass of"),
  entity("P2283", "uses"),
  entity("P50", "baker"),
];
/** What the one item with an ESCO id leads to. */
const AROUND_WELDING = ["Q1", "Q2", "Q4", "Q3", "Q5"];

const fetchFrom = (from: WikidataServer, options: Partial<FetchOptions> = {}, languages?: string[]) =>
  collect((context) => fetchWikidata({ ...from.settings, ...options }, context), languages);

describe("fetching from Wikidata", () => {
  let server: WikidataServer;
  beforeAll(async () => {
    server = await startWikidataServer(WORLD, { redirects: { Q90: "Q4", Q91: "Q4", Q92: "Q22" }, badIds: ["Q666"] });
  });
  afterAll(() => server.close());
  beforeEach(() => {
    server.requests.length = 0;
    server.intercept = undefined;
  });
  const run = (options?: Partial<FetchOptions>, languages?: string[]) => fetchFrom(server, options, languages);
  const beyondWelding = async (options: Partial<FetchOptions>, languages?: string[]) =>
    (await run(options, languages)).ids.filter((id) => !AROUND_WELDING.includes(id));
  const queryOf = (request: SeenRequest) => request.parameters.get("query") ?? "";

  describe("items", () => {
    it("start from ESCO ids, and reach classes, objects and subclasses", async () => {
      const { ids, profiles, relationNames, notes } = await run();
      expect(ids).toEqual(AROUND_WELDING);
      expect(profiles[0]!.matches).toEqual([{ object: `http://data.europa.eu/esco/skill/${UUID}`, match: "exact" }]);
      expect(relationNames).toEqual({ P279: "subclass of", P2283: "uses" });
      expect(notes).toEqual(["redirected item: Q90", "redirected item: Q91", "item of a dropped class: Q6"]);
    });

    it.each([
      ["another case", ["machine learning"], ["Q20"]],
      ["an acronym in mul", ["sql"], ["Q21"]],
      ["an alias, with stray spaces", [" Accounts\u00a0clerk\n"], ["Q22"]],
      ["a language that was not asked for", ["Schlosser"], []],
      ["the concept first, then the best known namesakes", ["baker"], ["Q30", ...range(205, 5).reverse()]],
      ["quotes and the like", AWKWARD_NAMES, range(300, AWKWARD_NAMES.length)],
      ["nothing that a label can be", ["", "\\u0022", "\0", "\ud800", "x".repeat(300)], []],
    ])("are found by name: %s", async (_, names, ids) => {
      expect(await beyondWelding({ names })).toEqual(ids);
    });

    it("are found in each language", async () => {
      const { profiles } = await run({ names: ["Schlosser"] }, ["de", "en"]);
      expect(profiles).toContainEqual(expect.objectContaining({ id: "Q23", label: "Schlosser" }));
    });

    it("are the same beside any other names", async () => {
      const name = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: fc.constantFrom(..."\"'\\uU02{}#\n") }));
      const property = fc.asyncProperty(fc.array(name), async (names) => {
        expect(await beyondWelding({ names: [...names, "sql"], maxFanIn: 0 })).toEqual(["Q21"]);
      });
      await fc.assert(property, { seed: 1, numRuns: 25 });
    });

    it("that point at a class are capped, the best known first", async () => {
      expect(await beyondWelding({ seedIds: ["Q10"], maxFanIn: 3 })).toEqual(["Q10", "Q11", "Q129", "Q128", "Q127"]);
    });

    it("that are missing, bad or redirected cost the others nothing", async () => {
      const { ids, notes } = await run({ seedIds: ["Q999", "Q666", "Python", " q20 ", "Q92", "Q22"] });
      expect(ids).toEqual(["Q1", "Q20", "Q22", ...AROUND_WELDING.slice(1)]);
      expect(notes.slice(0, 4)).toEqual([
        "malformed item id: PYTHON",
        "missing item: Q666",
        "missing item: Q999",
        "redirected item: Q92",
      ]);
    });

    it("are told from a bad id that the error does not name", async () => {
      server.intercept = (_, usual) => ({ body: usual().body.replace(',"id":"Q666"', "") });
      expect(await beyondWelding({ seedIds: ["Q20", "Q666", "Q21"] })).toEqual(["Q20", "Q21"]);
    });

    it("point at a redirect's target, even where the redirect was never fetched", async () => {
      const many = range(5000, 200);
      const own = await startWikidataServer([entity("Q1", "a", { P527: [...many, "Q8", "Q9"] }), entity("Q2", "b")], {
        redirects: { Q5000: "Q2", Q8: "Q2", Q9: "Q1" },
      });
      onTestFinished(own.close);
      const { profiles, notes } = await fetchFrom(own, { seedIds: ["Q1", "Q2"] });
      expect(profiles[0]!.relations.map(({ object }) => object)).toEqual(["Q2", ...many.slice(1)]);
      expect(notes).toEqual([]);
    });

    it("come from every page of a long result", async () => {
      const row = { item: { value: "http://www.wikidata.org/entity/Q20" } };
      server.intercept = (request) => {
        if (!queryOf(request).includes("OFFSET")) return undefined;
        const first = queryOf(request).includes("OFFSET 0 ");
        const last = { item: { value: "http://www.wikidata.org/entity/Q21" } };
        return { body: JSON.stringify({ results: { bindings: first ? Array(PAGE_ROWS).fill(row) : [last] } }) };
      };
      expect((await run()).ids).toEqual(["Q20", "Q21"]);
    });
  });

  describe("limits", () => {
    const seedIds = range(1000, 400);

    it.each([1, 2, 5, 9])("a budget of %i is kept, the first seeds first, with a note", async (maxRequests) => {
      const progress: FetchProgress[] = [];
      const { ids, notes } = await run({ seedIds, names: ["sql"], maxRequests, onProgress: (p) => progress.push(p) });
      expect(server.requests).toHaveLength(maxRequests);
      expect(ids).toEqual(["Q1", ...seedIds].slice(0, (maxRequests - 1) * 50));
      expect(notes.at(-1)).toMatch(/^request budget spent: .*seeds, names/);
      expect(progress.at(-1)).toMatchObject({ requests: maxRequests, maxRequests, items: ids.length });
    });

    it("retries count against the budget", async () => {
      server.intercept = () => (server.requests.length > 2 ? { status: 429, body: "" } : undefined);
      expect((await run({ maxRequests: 5 })).ids).toEqual(["Q1"]);
      expect(server.requests).toHaveLength(5);
    });

    it("names leave room for their items' classes and for properties", async () => {
      const names = ["Ada", ...range(1, 30_000).map((id) => `no such name as ${id}`)];
      const { ids, notes, relationNames } = await run({ names, maxRequests: 40 });
      expect(ids).toEqual(expect.arrayContaining(["Q10", "Q11"]));
      expect(relationNames).toHaveProperty("P279");
      expect(notes.at(-1)).toBe("request budget spent: 40 requests left unfinished: names");
      expect(Math.max(...server.requests.map(({ parameters }) => String(parameters).length))).toBeLessThan(200_000);
    });

    it("requests name the operator, ask for maxlag, and are at most three at a time", async () => {
      let open = 0;
      let mostOpen = 0;
      server.intercept = async () => {
        mostOpen = Math.max(mostOpen, ++open);
        await sleep(10);
        return void open--;
      };
      await run({ seedIds });
      expect(mostOpen).toBeLessThanOrEqual(3);
      for (const { headers, service, parameters } of server.requests) {
        expect(headers["user-agent"]).toMatch(/^apex-linker\/\S+ \(operator@example\.org\) node\/\S+$/);
        expect(parameters.get("maxlag")).toBe(service === "api" ? "5" : null);
      }
    });

    it("requests keep to the rate", async () => {
      const startMs = performance.now();
      await run({ seedIds, requestsPerMinute: 3000 });
      for (const [n, { atMs }] of server.requests.entries()) expect(atMs - startMs).toBeGreaterThanOrEqual(n * 20);
    });

    it.each([
      [{ contact: undefined }, /"contact".*e-mail address or URL/],
      [{ contact: "me" }, /"contact"/],
      [{ contact: "me@example.org\r\nCookie: x" }, /"contact"/],
      [{ sparqlUrl: "query.example" }, /"sparqlUrl"/],
      [{ maxRequests: 0 }, /"maxRequests"/],
      [{ cacheFolder: write("a-file", "") }, /cannot be cached there/],
    ])("the setting %j is refused before any request", async (options, message) => {
      await expect(run(options)).rejects.toMatchObject({
        code: "invalid-config",
        message: expect.stringMatching(message),
      });
      expect(server.requests).toEqual([]);
    });

    it("a language must be a code", async () => {
      await expect(run({}, ["en }"])).rejects.toThrow("not a language code");
    });
  });

  describe("failures", () => {
    const half = (usual: () => Reply) => usual().body.slice(0, 60);
    const TIMEOUTS: [string, (usual: () => Reply) => Reply][] = [
      ["QLever's 429", () => ({ status: 429, body: '{"exception":"Operation timed out","status":"ERROR"}' })],
      ["a stack trace after half a body", (usual) => ({ body: `${half(usual)}java.util.concurrent.TimeoutException` })],
      ["a gateway's 504", () => ({ status: 504, body: "upstream request timeout" })],
    ];
    const FAILURES: typeof TIMEOUTS = [
      ...TIMEOUTS,
      ["429", () => ({ status: 429, body: "Too many requests" })],
      ["503", () => ({ status: 503, body: "<html>" })],
      ["maxlag", () => ({ body: '{"error":{"code":"maxlag","lag":7}}' })],
      ["a cut-off body", (usual) => ({ body: half(usual) })],
      ["a broken connection", (usual) => ({ body: half(usual), ending: "broken" })],
    ];
    const names = ["sql", "baker", "machine learning"];

    it.each(FAILURES)("%s, once for each service, changes nothing", async (_, fail) => {
      const expected = await run({ names });
      const failed = new Set<string>();
      server.intercept = ({ service }, usual) => (failed.size < failed.add(service).size ? fail(usual) : undefined);
      expect(await run({ names })).toEqual(expected);
    });

    it.each(FAILURES)("%s, every time, fails the download", async (_, fail) => {
      server.intercept = (_, usual) => fail(usual);
      await expect(run()).rejects.toMatchObject({ code: "download-failed" });
      expect(server.requests.length).toBeLessThanOrEqual(12);
    });

    it.each(TIMEOUTS)("%s halves a query until the name at fault is left out", async (_, fail) => {
      server.intercept = (request, usual) => (queryOf(request).includes('"baker"') ? fail(usual) : undefined);
      const { ids, notes } = await run({ names });
      expect(ids).toEqual(["Q1", "Q21", "Q20", ...AROUND_WELDING.slice(1)]);
      expect(notes).toContain("query timed out: baker");
    });

    it("queries that all time out fail the download", async () => {
      server.intercept = (request) => (queryOf(request).includes("?name") ? { status: 504, body: "" } : undefined);
      await expect(run({ names: range(1, 100) })).rejects.toThrow("every query times out");
    });

    it("Retry-After is obeyed", async () => {
      const busy = { status: 429, headers: { "retry-after": "1" }, body: "" };
      server.intercept = () => (server.requests.length === 1 ? busy : undefined);
      await run();
      expect(server.requests[1]!.atMs - server.requests[0]!.atMs).toBeGreaterThanOrEqual(1000);
    });

    it.each<[Reply, RegExp]>([
      [{ status: 403, body: "Unregistered\nclient" }, /127\.0\.0\.1:\d+\/sparql \(HTTP 403: Unregistered client\)/],
      [{ status: 429, headers: { "retry-after": "86400" }, body: "" }, /a wait of 1440 minutes/],
      [{ status: 503, headers: { "retry-after": "Fri, 01 Jan 2100 00:00:00 GMT" }, body: "" }, /a wait of/],
    ])("a refusal is not repeated: %j", async (reply, message) => {
      server.intercept = () => reply;
      await expect(run()).rejects.toThrow(message);
      expect(server.requests).toHaveLength(1);
    });

    it("a reply that never ends is given up", async () => {
      server.intercept = () => ({ body: "{", ending: "never" });
      await expect(run({ timeoutMs: 50 })).rejects.toThrow("no reply within 0.05 s");
    });

    it("a service that is down fails the download, however small the budget", async () => {
      const gone = await startWikidataServer([]);
      await gone.close();
      await expect(fetchFrom(gone, { maxRequests: 2 })).rejects.toThrow("ECONNREFUSED");
    });
  });

  describe("the cache", () => {
    const options = { seedIds: ["Q10", "Q666"], names: ["baker"] };

    it("resumes a run that failed, with the same result", async () => {
      const expected = await run(options);
      const total = server.requests.splice(0).length;
      const cacheFolder = path("resumed");
      server.intercept = () => (server.requests.length > 4 ? { status: 403, body: "" } : undefined);
      await expect(run({ ...options, cacheFolder })).rejects.toMatchObject({ code: "download-failed" });
      server.intercept = undefined;
      server.requests.length = 0;
      expect(await run({ ...options, cacheFolder })).toEqual(expected);
      expect(server.requests).toHaveLength(total - 4);
    });

    it("asks again for replies that are old or damaged, and leaves other files alone", async () => {
      const cacheFolder = path("aged");
      const expected = await run({ ...options, cacheFolder });
      const [old, damaged] = readdirSync(cacheFolder).map((name) => join(cacheFolder, name));
      const other = write("aged/notes.json.gz", "");
      for (const file of [old!, other]) utimesSync(file, 0, 0);
      writeFileSync(damaged!, "");
      server.requests.length = 0;
      expect(await run({ ...options, cacheFolder })).toEqual(expected);
      expect(server.requests).toHaveLength(2);
      expect(existsSync(other)).toBe(true);
    });
  });
});

describeWithData("fetching from a part of the slice", () => {
  it("gives the profiles that the dump gives, with every seed, name and class", async () => {
    // Old items are the best connected; a fixed sample of the next ones gives them instances.
    const part: DumpEntity[] = [];
    let seen = 0;
    for await (const each of dumpEntities(shared("data/wikidata/slice.json.gz"))) {
      if (++seen <= 2000 || seen % 20 === 0) part.push(each);
      if (seen === 40_000) break;
    }
    const server = await startWikidataServer(part);
    onTestFinished(server.close);
    const file = write("part.json", part.map((each) => JSON.stringify(each)).join("\n"));
    const { profiles } = await collect((context) => readWikidataDump(file, context));
    const dumped = new Map(profiles.map((profile) => [profile.id, profile]));
    const [seeds = [], named = []] = [0, 1].map((rest) => profiles.filter((_, n) => n % 40 === rest));

    const fetched = await fetchFrom(server, { seedIds: seeds.map(({ id }) => id), names: named.map((p) => p.label) });

    expect(fetched.profiles).toEqual(fetched.ids.map((id) => dumped.get(id)));
    const classes = seeds.flatMap(({ relations }) => relations.filter(({ relation }) => relation === "P31"));
    const wanted = [...[...seeds, ...named].map(({ id }) => id), ...classes.map(({ object }) => object)];
    expect(wanted.filter((id) => dumped.has(id) && !fetched.ids.includes(id))).toEqual([]);
    expect(fetched.ids.length).toBeLessThan(dumped.size);
  });
});
