import { afterAll, describe, expect, it } from "vitest";
import { Engine } from "../../src/service/engine.js";
import { starter } from "../support/starter.js";

const engine = new Engine(await starter());
afterAll(() => engine.close());

const labels = (rows) => rows.map(({ label }) => label);
const page = { limit: 1000, offset: 0 };

describe("link", () => {
  it("ranks entities of a kind for each phrase, the best first", async () => {
    const { results } = await engine.link({
      phrases: ["Senior software dev (m/f)", "", "nurse"],
      kind: "occupation",
      limit: 30,
    });
    expect(results[0][0].label).toBe("software developer");
    expect(results.map((row) => row.length)).toEqual([30, 0, 30]);
    expect(results[2].every(({ id }) => id.includes("/occupation/"))).toBe(true);
    expect(results[2].map(({ score }) => score)).toEqual(results[2].map(({ score }) => score).sort((a, b) => b - a));
  });

  it("keeps to the graphs that are asked for", async () => {
    const { results } = await engine.link({ phrases: ["k8s"], kgs: ["wikidata"], limit: 1 });
    expect(results).toMatchObject([[{ kg: "wikidata", label: "Kubernetes" }]]);
  });
});

it("ranks all that a sentence implies", async () => {
  const { results } = await engine.rank({
    texts: ["You write SQL queries and lead a small team."],
    kind: "skill",
    limit: 5,
  });
  expect(labels(results[0])).toEqual(expect.arrayContaining(["SQL", "lead a team"]));
  expect(results[0].every(({ id }) => id.includes("/esco/skill/"))).toBe(true);
});

describe("an entity's profile", () => {
  const [accountant] = engine.search({ q: "accountant", kg: "esco", limit: 1, offset: 0 }).results;

  it("has weighted names, and relations in both directions", () => {
    const profile = engine.entity({ id: accountant.id, ...page });
    expect(profile).toMatchObject({ label: "accountant", kind: "occupation", isco: "2411", next: null });
    expect(profile.mentions).toContainEqual({ text: "accountant", weight: 2, language: "en" });
    expect([...new Set(profile.relations.map(({ relation }) => relation))]).toEqual(
      expect.arrayContaining(["sameAs", "broader", "essentialSkill", "optionalSkill"]),
    );
    const skill = profile.relations.find(({ relation }) => relation === "essentialSkill");
    expect(engine.entity({ id: skill.object, ...page }).relations).toContainEqual(
      expect.objectContaining({ relation: "essentialSkillFor", object: accountant.id }),
    );
  });

  it("comes in pages that add up to the whole", () => {
    const relations = [];
    for (let offset = 0; offset !== null; ) {
      const profile = engine.entity({ id: accountant.id, limit: 3, offset });
      relations.push(...profile.relations);
      offset = profile.next;
    }
    expect(relations).toEqual(engine.entity({ id: accountant.id, ...page }).relations);
  });

  it("is found by a Wikidata IRI too, and not by an unknown id", () => {
    expect(engine.entity({ id: "http://www.wikidata.org/entity/Q28865", ...page }).label).toBe("Python");
    expect(() => engine.entity({ id: "Q0", ...page })).toThrow(/no entity Q0/);
  });
});

describe("search", () => {
  it.each([
    ["c++", "C++"],
    ["kubern", "Kubernetes"],
    ["managing projects", "project management"],
  ])("finds %j", (q, label) => expect(labels(engine.search({ q, limit: 5, offset: 0 }).results)).toContain(label));

  it.each(['"', "NEAR(a b)", "label: x OR", "*", "' --"])("takes %j as plain words", (q) => {
    expect(engine.search({ q, limit: 5, offset: 0 }).results).toBeInstanceOf(Array);
  });

  it("pages", () => {
    const found = (limit, offset) => engine.search({ q: "management", limit, offset });
    expect([...found(3, 0).results, ...found(3, found(3, 0).next).results]).toEqual(found(6, 0).results);
  });
});
