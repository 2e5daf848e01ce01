import fc from "fast-check";
import { DomUtils, parseDocument } from "htmlparser2";
import { describe, expect, it } from "vitest";
import { barChart, columnChart } from "../../src/charts/bars.js";
import { formatBytes, formatPercent, formatSeconds } from "../../src/charts/format.js";
import { html } from "../../src/charts/markup.js";

describe("markup", () => {
  it("keeps any text as text, in an element and in an attribute", () => {
    const texts = fc.string({ unit: fc.constantFrom(..."<>&\"'/;# a", "</p>", "&amp;") });
    const property = fc.property(texts, (text) => {
      const elements = DomUtils.findAll(() => true, parseDocument(html`<p title="${text}">${[text]}</p>`.source));
      expect(elements.map((element) => [element.attribs, DomUtils.textContent(element)])).toEqual([
        [{ title: text }, text],
      ]);
    });
    fc.assert(property, { seed: 1 });
  });

  it("nests, and leaves out what is absent but not a zero", () => {
    expect(html`${[html`<b>${0}</b>`, null, false, undefined]}`.source).toBe("<b>0</b>");
  });
});

describe("charts", () => {
  const bars = [
    { label: "a", value: 8, muted: 2 },
    { label: "b", value: 4 },
  ];
  const sizes = (source: string, side: string) =>
    DomUtils.getElementsByTagName("rect", parseDocument(source))
      .filter(({ attribs }) => attribs.class !== "track")
      .map(({ attribs }) => attribs[side]);

  it("draw values in proportion", () => {
    expect(sizes(barChart("t", bars).source, "width")).toEqual(["100.00%", "25.00%", "50.00%"]);
    expect(sizes(columnChart("t", bars, { full: 16 }).source, "height")).toEqual(["65", "16.3", "32.5"]);
  });

  it.each([barChart, columnChart])("draw nothing for no values or zeros", (chart) => {
    for (const empty of [[], [{ label: "a", value: 0 }]]) {
      expect(sizes(chart("t", empty).source, "width")).toEqual([]);
      expect(chart("t", empty).source).not.toMatch(/NaN|Infinity/);
    }
  });
});

it.each([
  [formatSeconds, 0.26, "0.3 s"],
  [formatSeconds, 119.7, "2 min 0 s"],
  [formatSeconds, 7500, "2 h 5 min"],
  [formatBytes, 0, "0 B"],
  [formatBytes, 21_254_270, "21.3 MB"],
  [formatPercent, 0.9836, "98.4%"],
])("%o writes %d as %s", (format, value, expected) => {
  expect(format(value)).toBe(expected);
});
