import { formatNumber } from "../../charts/format.js";
import { type Content, html, type Markup } from "../../charts/markup.js";
import { type Column, table } from "../../charts/page.js";
import type { Named } from "../../snapshot/diff.js";
import type { Note } from "../../snapshot/info.js";

export function numberColumn<Row>(
  heading: string,
  figureOf: (row: Row) => number | null,
  format: (value: number) => string = formatNumber,
): Column<Row> {
  const cell = (row: Row) => {
    const figure = figureOf(row);
    return figure === null ? formatNumber(null) : format(figure);
  };
  return { heading, cell, numeric: true };
}

export function named({ id, label }: Named): Markup {
  return html`${label} <code>${id}</code>`;
}

export function namedList(entities: readonly Named[]): Content {
  return entities.map((entity, i) => [i > 0 && ", ", named(entity)]);
}

export function notesTable(notes: readonly Note[]): Markup {
  return table(notes, [
    { heading: "Note", cell: ({ problem }) => problem },
    numberColumn("Count", ({ count }) => count),
    { heading: "Examples", cell: ({ examples }) => html`<code>${examples.join(", ")}</code>` },
  ]);
}
