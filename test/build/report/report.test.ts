import { DomUtils, parseDocument } from "htmlparser2";
import { describe, expect, it } from "vitest";
import { makeReport, type ReportInputs } from "../../../src/build/report/report.js";
import { reportHtml } from "../../../src/build/report/report-html.js";
import type { Alignment } from "../../../src/snapshot/info.js";

/** A build in which every name that comes from a user's files is `text`. */
function inputsWith(text: string): ReportInputs {
  const entity = { id: text, label: text };
  const notes = [{ problem: text, count: 1, examples: [text] }];
  const sources = [{ name: text, bytes: 5, sha256: text, version: text }];
  const graph = {
    name: text,
    role: "domain",
    entities: 3,
    relations: 0,
    first: 1,
    last: 3,
    languages: [text],
    sources,
    notes,
  } as const;
  const row = (subject: number, rank: number, confidence: number, rest: Partial<Alignment>): Alignment => ({
    ...{ subject, object: rank, subjectId: text, subjectLabel: text, objectId: text, objectLabel: text },
    ...{ rank, confidence, match: "exact", origin: "predicted", kept: false, ...rest },
  });
  const rows = [
    row(1, 1, 1, { kept: true }),
    row(1, 2, 0.5, {}),
    row(2, 1, 0.9, { origin: "rejected" }),
    row(2, 2, 0.3, { match: "broad" }),
  ];
  const link = { subject: { kg: text, ...entity }, object: { kg: text, ...entity } };
  const changes = {
    name: text,
    added: Array(40).fill(entity),
    removed: [entity],
    relabelled: [{ ...entity, was: text }],
    moved: [{ ...entity, parentsGained: [entity], parentsLost: [] }],
  };
  const shape = { averagePopulation: null, cohesion: 2, conductance: null };
  const createdAt = "2025-03-01T09:30:00.000Z";
  return {
    snapshot: {
      id: "b",
      createdAt,
      starter: false,
      domain: "jobs",
      encoder: { name: text, hash: "" },
      settings: { text },
      graphs: [graph],
    },
    stages: [{ name: text, seconds: 61, reused: true }],
    textsEncoded: 1200,
    alignments: [{ subject: text, object: text, rows }],
    prune: {
      entities: 9,
      recallOn: { source: "watch list", entities: 4 },
      steps: [{ name: "alignment", size: 2, added: 2, recall: 0.25, seconds: 0, ...shape }],
      types: [{ ...entity, children: 4, seeds: 2 }],
      communities: [{ name: text, size: 2, central: [entity], excluded: true }],
      notes,
    },
    diff: { before: "a", after: "b", graphs: [changes], sameAs: { gained: [link], lost: [] } },
  };
}

const elementsOf = (inputs: ReportInputs) =>
  DomUtils.findAll(() => true, parseDocument(reportHtml(makeReport(inputs))));
const textOf = (inputs: ReportInputs) => DomUtils.textContent(elementsOf(inputs).find(({ name }) => name === "main")!);

describe("the build report", () => {
  it("counts each concept's best prediction that nobody rejected", () => {
    const [alignment] = makeReport(inputsWith("x")).alignments;
    expect(alignment).toMatchObject({
      concepts: 2,
      predictions: 3,
      sameAs: 1,
      matches: { exact: 1, close: 0, broad: 1 },
    });
    expect(alignment!.confidences.filter(({ concepts }) => concepts > 0)).toEqual([
      { from: 0.3, concepts: 1, sameAs: 0 },
      { from: 0.9, concepts: 1, sameAs: 1 },
    ]);
  });

  it("survives JSON, with its lists of changes capped", () => {
    const report = makeReport(inputsWith("x"));
    expect(JSON.parse(JSON.stringify(report))).toEqual(report);
    expect(report.changes!.graphs[0]!.added).toMatchObject({ count: 40, examples: { length: 25 } });
  });

  it.each(["2 of 9 entities are kept", "25.0%", "1 min 1 s", "x (reused)", "Excluded: x", "first 25 of 40", "1,200"])(
    "shows %s",
    (phrase) => expect(textOf(inputsWith("x"))).toContain(phrase),
  );

  it("has the same elements whatever the labels hold, and none that runs or fetches", () => {
    const outline = (text: string) =>
      elementsOf(inputsWith(text)).map(({ name, attribs }) => [name, ...Object.keys(attribs)].join(" "));
    expect(outline(`"><img src=x></title></svg><script>`)).toEqual(outline("x"));
    expect(outline("x").filter((element) => /script|src|href/.test(element))).toEqual(["link rel href"]);
  });

  it("describes a first build of one graph", () => {
    const text = textOf({ ...inputsWith("x"), alignments: [], prune: undefined, diff: undefined });
    expect(text).toContain("no earlier build");
    expect(text).not.toMatch(/Pruning|Alignment|NaN|undefined|null/);
  });
});
