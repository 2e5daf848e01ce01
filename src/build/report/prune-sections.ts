import { barChart } from "../../charts/bars.js";
import { formatNumber, formatPercent, formatSeconds } from "../../charts/format.js";
import { type Content, html } from "../../charts/markup.js";
import { folded, section, sideBySide, table } from "../../charts/page.js";
import type { PruneReport } from "../../prune/prune-graph.js";
import { named, namedList, notesTable, numberColumn } from "./cells.js";

const CHARTED_COMMUNITIES = 16;

export function pruneSection({ entities, recallOn, steps, types, notes }: PruneReport): Content {
  const kept = steps.at(-1)?.size ?? 0;
  const sizes = steps.map(({ name, size, added }) => ({
    label: name,
    value: size,
    muted: Math.min(size, size - added),
  }));
  const recalls = steps.map(({ name, recall }, i) => {
    const value = recall ?? 0;
    return { label: name, value, muted: Math.min(value, steps[i - 1]?.recall ?? 0) };
  });
  const watched = recallOn?.source === "watch list" ? "watched entities" : "known items that no step was told of";
  return section(
    "Pruning",
    `${formatNumber(kept)} of ${formatNumber(entities)} entities are kept. The strong part of a bar is the step's own.`,
    notes.length > 0 && notesTable(notes),
    sideBySide(
      barChart("Entities after each step", sizes),
      recallOn &&
        barChart(`Recall of ${formatNumber(recallOn.entities)} ${watched}`, recalls, {
          format: formatPercent,
          full: 1,
        }),
    ),
    table(steps, [
      { heading: "Step", cell: ({ name }) => name },
      numberColumn("Added", ({ added }) => added),
      numberColumn("Size", ({ size }) => size),
      numberColumn("Recall", ({ recall }) => recall, formatPercent),
      numberColumn(
        "Average population",
        ({ averagePopulation }) => averagePopulation,
        (value) => formatNumber(value, 1),
      ),
      numberColumn("Cohesion", ({ cohesion }) => cohesion),
      numberColumn(
        "Conductance",
        ({ conductance }) => conductance,
        (value) => formatNumber(value, 2),
      ),
      numberColumn("Time", ({ seconds }) => seconds, formatSeconds),
    ]),
    html`<p>Average population is entities for each parent, cohesion the number of connected components, and
conductance the edges that leave for each edge inside.</p>`,
    types.length > 0 &&
      folded(
        `Types whose children were added (${types.length})`,
        table(types, [
          { heading: "Type", cell: named },
          numberColumn("Children", ({ children }) => children),
          numberColumn("Seeds among them", ({ seeds, children }) => seeds / children, formatPercent),
        ]),
      ),
  );
}

export function communitiesSection({ communities }: PruneReport): Content {
  if (communities.length === 0) return null;
  const bars = communities.slice(0, CHARTED_COMMUNITIES).map(({ name, size, excluded }) => ({
    label: excluded ? `Excluded: ${name}` : name,
    value: size,
    muted: excluded ? size : 0,
  }));
  const half = Math.ceil(bars.length / 2);
  const full = bars[0]!.value;
  return section(
    "Communities",
    html`Groups of closely linked entities, named by their central members. To drop one, put a member's id in the prune
setting <code>communities.exclude</code>.`,
    sideBySide(
      barChart("The largest", bars.slice(0, half), { full }),
      bars.length > half && barChart("The next largest", bars.slice(half), { full }),
    ),
    folded(
      `All communities (${communities.length})`,
      table(communities, [
        { heading: "Central members", cell: ({ central }) => namedList(central) },
        numberColumn("Size", ({ size }) => size),
        { heading: "Kept", cell: ({ excluded }) => (excluded ? "no" : "yes") },
      ]),
    ),
  );
}
