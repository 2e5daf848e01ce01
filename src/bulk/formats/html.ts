import type { AnnotateResult, Annotation, AskedFor } from "../../annotate/results.js";
import { type Content, html } from "../../charts/markup.js";
import { type Column, folded, page, section, table } from "../../charts/page.js";
import { KINDS } from "../../graph/profile.js";
import { htmlToText } from "../../text/html.js";
import { offsetConverter } from "../../text/offsets.js";
import type { Ad } from "../ad.js";
import { type Format, reported } from "./format.js";

const ASKED_FOR: readonly Column<AskedFor>[] = [
  { heading: "Concept", cell: ({ label, id }) => html`${label}<br><code>${id}</code>` },
  { heading: "Graph", cell: ({ kg }) => kg },
  { heading: "Kind", cell: ({ kind }) => kind },
  { heading: "Need", cell: ({ need }) => need },
  { heading: "Match", cell: ({ match }) => match },
  { heading: "Score", cell: ({ score }) => score.toFixed(2), numeric: true },
];

/** One page that needs no other file: each ad's text with its mentions marked, and what it asks for. */
export function htmlFormat(subtitle: string): Format {
  const gap = html`<!-- ads -->`;
  const legend = [...KINDS, "preferred", "negated"].map((name) => html`<mark class="${name}">${name}</mark> `);
  const body = html`${markStyle()}<p class="ad">${legend}</p>\n${gap}`;
  const [head, tail] = page("Annotated ads", subtitle, body).split(gap.source) as [string, string];
  return {
    head,
    part(ad, outcome) {
      const { result, problem, warning } = reported(ad, outcome);
      return (result ? annotated(ad, result, warning) : section(String(ad.id), `Not annotated. ${problem}`)).source;
    },
    tail,
  };
}

function annotated(
  { id, content }: Ad,
  { annotations, entities, occupation, offsets }: AnnotateResult,
  warning?: string,
) {
  const marked = (source: string, field: Annotation["field"], isHtml = false) => {
    const { toUtf16 } = offsetConverter(source, offsets);
    const plain = isHtml ? htmlToText(source) : undefined;
    const text = plain?.text ?? source;
    const parts: Content[] = [];
    let at = 0;
    for (const annotation of annotations.filter((annotation) => annotation.field === field)) {
      const span = { start: toUtf16(annotation.start)!, end: toUtf16(annotation.end)! };
      const { start, end } = plain?.toText(span) ?? span;
      parts.push(text.slice(at, start), mark(text.slice(start, end), annotation));
      at = end;
    }
    return [parts, text.slice(at)];
  };
  const { text, title, format } = content!;
  return section(
    String(id),
    occupation && `Occupation: ${occupation.label}${occupation.isco ? ` (ISCO ${occupation.isco})` : ""}`,
    warning && html`<p><strong>${warning}</strong></p>`,
    title && html`<h3 dir="auto">${marked(title, "title")}</h3>`,
    html`<div class="ad" dir="auto">${marked(text, undefined, format === "html")}</div>`,
    entities.length > 0 && folded(`What it asks for (${entities.length})`, table(entities, ASKED_FOR)),
  );
}

function mark(text: string, { kind, need, links }: Annotation) {
  const meanings = links.map(({ kg, label, match, score }) => `${kg}: ${label} (${match}, ${score.toFixed(2)})`);
  const hint = [[kind, need].filter(Boolean).join(", "), ...(links.length > 0 ? meanings : ["in no graph"])];
  return html`<mark class="${kind} ${need}" title="${hint.join("\n")}">${text}</mark>`;
}

function markStyle() {
  return html`<style>
h2, h3, .ad { overflow-wrap: anywhere; }
.ad { margin-top: 0.75rem; white-space: pre-wrap; line-height: 1.7; }
section { content-visibility: auto; contain-intrinsic-size: auto 30rem; }
mark { padding: 0.1em 0.2em; border-radius: 4px; color: var(--ink); background: hsl(var(--hue, 220) var(--chroma, 80%) 55% / 0.28); }
.occupation { --hue: 275; } .skill { --hue: 140; } .knowledge { --hue: 45; } .tool { --hue: 210; }
.language { --hue: 335; } .qualification { --hue: 18; }
mark[class="preferred"], mark[class="negated"] { --chroma: 0%; }
.preferred { text-decoration: underline dashed; text-underline-offset: 0.25em; }
.negated { text-decoration: line-through; }
</style>`;
}
