import type { Annotation } from "../annotate/results.js";
import { type Format, reported } from "../bulk/formats/format.js";
import { formatTable, printable } from "./output.js";

const HEADER = ["mention", "kind", "need", "graph", "concept", "score"];
/** With these, a row fits in 120 columns. */
const MENTION_WIDTH = 34;
const LABEL_WIDTH = 44;

/** For reading: under each ad's id, a row for each link. */
export const TABLE: Format = {
  head: "",
  part(ad, outcome) {
    const { result, problem, warning } = reported(ad, outcome);
    const name = ad.file === undefined && ad.line === undefined ? undefined : `Ad ${ad.id}`;
    const { label, isco } = result?.occupation ?? {};
    const heading = [name, label && `Occupation: ${label}${isco ? ` (ISCO ${isco})` : ""}`, problem ?? warning];
    const lines = heading.flatMap((line) => (line ? [`${printable(line)}\n`] : []));
    const rows = result?.annotations.flatMap(rowsOf) ?? [];
    if (rows.length > 0) lines.push(formatTable([HEADER, ...rows]));
    else if (!problem && !warning) lines.push("Nothing was found.\n");
    return `${lines.join("")}\n`;
  },
  tail: "",
};

function rowsOf({ text, kind, need, section, links, rejected = [] }: Annotation): string[][] {
  const mention = [cut(text, MENTION_WIDTH), kind ?? "", section === "benefits" ? "perk" : need];
  const concepts = [...links, ...rejected].map(({ kg, label, match, score }, i) => {
    const note = i >= links.length ? " (rejected)" : match === "broader" ? " (broader)" : "";
    return [kg, cut(label, LABEL_WIDTH - note.length) + note, score.toFixed(2)];
  });
  if (concepts.length === 0) return [[...mention, "-"]];
  return concepts.map((concept, i) => [...(i === 0 ? mention : ["", "", ""]), ...concept]);
}

function cut(text: string, width: number): string {
  const characters = [...text.replace(/\s+/g, " ")];
  return characters.length > width ? `${characters.slice(0, width - 1).join("")}…` : characters.join("");
}
