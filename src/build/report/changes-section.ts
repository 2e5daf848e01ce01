import { formatNumber } from "../../charts/format.js";
import { type Content, html } from "../../charts/markup.js";
import { type Column, folded, section, table } from "../../charts/page.js";
import type { Named, SameAsLink } from "../../snapshot/diff.js";
import { named, namedList, numberColumn } from "./cells.js";
import type { Capped, ChangeReport } from "./report.js";

const HEADING = "Changes";

export function changesSection(changes: ChangeReport | null, snapshotId: string): Content {
  if (!changes) return section(HEADING, "There is no earlier build to compare with.");
  const { since, graphs, sameAs } = changes;
  if (since === snapshotId) return section(HEADING, "None: the last build made the same snapshot.");
  const entity: Column<Named> = { heading: "Entity", cell: named };
  const ends: Column<SameAsLink>[] = [
    { heading: "Concept", cell: ({ subject }) => named(subject) },
    { heading: "Same as", cell: ({ object }) => named(object) },
  ];
  const [gained, lost] = [sameAs.gained, sameAs.lost].map(({ count }) => formatNumber(count));
  return section(
    HEADING,
    html`Since snapshot <code>${since}</code>. Of sameAs links, ${gained} gained and ${lost} lost.
<code>apex diff</code> lists every change.`,
    table(graphs, [
      { heading: "Graph", cell: ({ name }) => name },
      numberColumn("Added", ({ added }) => added.count),
      numberColumn("Removed", ({ removed }) => removed.count),
      numberColumn("Relabelled", ({ relabelled }) => relabelled.count),
      numberColumn("Moved", ({ moved }) => moved.count),
    ]),
    graphs.map(({ name, added, removed, relabelled, moved }) => [
      examples(`Added to ${name}`, added, [entity]),
      examples(`Removed from ${name}`, removed, [entity]),
      examples(`Relabelled in ${name}`, relabelled, [entity, { heading: "Was", cell: ({ was }) => was }]),
      examples(`Moved in ${name}`, moved, [
        entity,
        { heading: "Parents gained", cell: ({ parentsGained }) => namedList(parentsGained) },
        { heading: "Parents lost", cell: ({ parentsLost }) => namedList(parentsLost) },
      ]),
    ]),
    examples("Links gained", sameAs.gained, ends),
    examples("Links lost", sameAs.lost, ends),
  );
}

function examples<Item>(heading: string, { count, examples }: Capped<Item>, columns: readonly Column<Item>[]): Content {
  const shown = examples.length < count ? `first ${examples.length} of ` : "";
  return count > 0 && folded(`${heading} (${shown}${formatNumber(count)})`, table(examples, columns));
}
