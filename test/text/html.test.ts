import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { htmlToText, MAX_HTML_DEPTH } from "../../src/text/html.js";
import { describeWithData, shared } from "../support/shared.js";

const spanOf = (text: string, part: string) => ({ start: text.indexOf(part), end: text.indexOf(part) + part.length });

it.each([
  ["", ""],
  ["  a \n\t b  ", "a b"],
  ["R&amp;D &#x1F680; &eacute &fjlig; a&nbsp;b &unknown; 1 < 2", "R&D 🚀 é fj a\u00a0b &unknown; 1 < 2"],
  ["Java<b>Script</b> <i> and</i> C<wbr>SS", "JavaScript and CSS"],
  ["<H2>Skills</H2> <ul>\n<li> SQL <li>Java</ul>Git<br>Go<br/><br>C", "Skills\nSQL\nJava\nGit\nGo\nC"],
  ["<table><tr><th>a<td>b<tr><td>c</table>", "a\nb\nc"],
  ["a</p>b</div>c</br>d</span>e", "a\nb\nc\nde"],
  ["a<pre>b  <b>c\n d</b></pre>e  f", "a\nb  c\n d\ne f"],
  ["<!doctype html><head><title>x</title><meta charset=utf-8><p>a", "a"],
  ["a<script>if (x<y) '<p>'</script><style>p{}</style><!-- x --><?x?>b", "ab"],
  ["a<template><p>x</p></template><noscript><p>x</p></noscript><iframe>x</iframe>b", "ab"],
  ["a<nav><ul><li>x</ul></nav>b", "a\nb"],
  ["<svg><title/><text>x</text></svg>a<svg/>b<svg><path><p>c", "ab\nc"],
  ["<svg><foreignObject><p>x</p></foreignObject></svg>a", "a"],
  ["<div hidden><div>x</div>x</div>a<input hidden>b", "ab"],
  ["<p hidden><b>x<p>a<ul><li hidden>x<ul><li>x</ul><li>b</ul>", "a\nb"],
  ['<p style="color:red; DISPLAY: none">x</p><p style="display:block" title="display:none">a', "a"],
  ['<body style="display:none">a', "a"],
  ["a<b /", "a"],
  ["a</b ", "a"],
  ["a<!-- x", "a"],
])("reads %j as %j", (html, text) => expect(htmlToText(html).text).toBe(text));

it.each([
  ["<li>R&amp;D work", "R&D", "R&amp;D"],
  ["in <b>SQL</b>.", "SQL", "SQL"],
  ["caf&eacute; staff", "café", "caf&eacute;"],
  ["<b>data</b>\n  <i>mining</i>", "data mining", "data</b>\n  <i>mining"],
  ["in Kuber&shy;ne\u00adtes&#8203;.", "Kubernetes", "Kuber&shy;ne\u00adtes"],
  ["<i>a</i  ></>SQL", "SQL", "SQL"],
  ["&#x1F680;🚀 Go", "🚀🚀", "&#x1F680;🚀"],
])("maps between %j and its text %j", (html, inText, inSource) => {
  const { text, toSource, toText } = htmlToText(html);
  expect(toSource(spanOf(text, inText))).toEqual(spanOf(html, inSource));
  expect(toText(spanOf(html, inSource))).toEqual(spanOf(text, inText));
});

it.each([
  ["<li> Java </li>", "Java"],
  ["<script>python</script>", ""],
  ["python", ""],
  ["</li><li>", ""],
  ["amp", ""],
])("finds inside %j the text %j", (inSource, inText) => {
  const html = "<li>R&amp;D</li><li> Java </li><script>python</script>Go";
  const { text, toText } = htmlToText(html);
  const { start, end } = toText(spanOf(html, inSource));
  expect([text.slice(start, end), end - start]).toEqual([inText, inText.length]);
});

it("maps each character of broken HTML to itself or its entity, in order, and back", () => {
  const tags = ["p", "b", "li", "pre", "svg", "script", "title", "td", "p hidden"].flatMap((tag) => [
    `<${tag}>`,
    `</${tag}>`,
    `<${tag}`,
  ]);
  const pieces = fc.constantFrom(...tags, ..."<>/&;=\"' \nxy🚀", "&amp;", "&lt", "&#65", "<!--", "-->", "<![CDATA[");
  const property = fc.property(fc.string({ unit: pieces, maxLength: 25, size: "max" }), (html) => {
    const { text, toSource, toText } = htmlToText(html);
    let previousEnd = 0;
    for (const { 0: character, index } of text.matchAll(/\S/gu)) {
      const span = { start: index, end: index + character.length };
      const source = toSource(span);
      const slice = html.slice(source.start, source.end);
      expect(slice.startsWith("&") ? htmlToText(slice).text : slice).toBe(character);
      expect(source.start).toBeGreaterThanOrEqual(previousEnd);
      expect(toText(source)).toEqual(span);
      previousEnd = source.end;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

it("reads unclosed tags up to the limit, and refuses more", () => {
  const deepest = "<font>".repeat(MAX_HTML_DEPTH);
  expect(htmlToText(`${deepest}${"</b>".repeat(200_000)}SQL`).text).toBe("SQL");
  expect(() => htmlToText(`${deepest}<b>`)).toThrow(expect.objectContaining({ code: "too-large" }));
});

it.each(["<p>", "<li><b>", "<tr><td>", "<br>"])("does not count a run of %j as nesting", (tags) => {
  expect(htmlToText(`${tags.repeat(MAX_HTML_DEPTH + 1)}SQL`).text).toBe("SQL");
});

it.each(["<", "&", "a"])("keeps a megabyte of %j", (character) => {
  expect(htmlToText(character.repeat(2 ** 20)).text).toHaveLength(2 ** 20);
});

describeWithData("whole pages", () => {
  it("leaves words and no markup", () => {
    for (const line of readFileSync(shared("data/job-ads/gsa-tts.jsonl"), "utf8").trim().split("\n")) {
      const { text } = htmlToText(JSON.parse(line).text);
      expect(text.length).toBeGreaterThan(500);
      expect(text).not.toMatch(/<\/\w|&amp;|function\s*\(|\n\n/);
    }
  });
});
