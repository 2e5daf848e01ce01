import { entityRequest, parseRequest, searchRequest } from "../../annotate/requests.js";
import type { EntityResult, SearchResult } from "../../annotate/results.js";
import { dataFolder } from "../../build/data-folder.js";
import type { Engine } from "../../service/engine.js";
import { readOverlay } from "../../state/overlay-revisions.js";
import type { SnapshotOptions } from "../options.js";
import { formatTable, say, show } from "../output.js";
import { withEngine } from "../with-engine.js";

interface LookUpFlags extends SnapshotOptions {
  readonly kg?: string;
  readonly language?: string;
  readonly limit?: number;
  readonly offset?: number;
  readonly json?: boolean;
}

const DESCRIPTION_WIDTH = 50;

export function runEntity(id: string, flags: LookUpFlags): Promise<void> {
  const { kg, language, limit, offset } = flags;
  const request = parseRequest(entityRequest, { id, kg, language, limit, offset });
  return withOverlay(flags, (engine) => showPage(engine.entity(request), profileText, flags));
}

export function runSearch(q: string, flags: LookUpFlags): Promise<void> {
  const { kg, language, limit, offset } = flags;
  const request = parseRequest(searchRequest, { q, kg, language, limit, offset });
  return withOverlay(flags, (engine) => showPage(engine.search(request), resultsText, flags));
}

function withOverlay(flags: LookUpFlags, work: (engine: Engine) => Promise<void>): Promise<void> {
  return withEngine(flags, (engine) => {
    engine.useOverlay(readOverlay(dataFolder(flags.dataDir)));
    return work(engine);
  });
}

async function showPage<Result extends { next: number | null }>(
  result: Result,
  text: (result: Result) => string,
  { json }: LookUpFlags,
) {
  await show(result, text, json);
  if (result.next !== null) say(`There is more: add --offset ${result.next}.`);
}

function profileText({
  kg,
  id,
  label,
  description,
  isco,
  types,
  community,
  mentions,
  relations,
}: EntityResult): string {
  const names = mentions.map(({ text, weight }) => `${text} (${weight})`).join(", ");
  const facts = {
    label,
    id,
    graph: kg,
    description,
    ISCO: isco,
    types: types.join(", "),
    community: community?.name,
    names,
  };
  const rows = relations.map(({ relation, name, label, object }) => [name ?? relation, label, object]);
  const head = formatTable(Object.entries(facts).filter((row): row is [string, string] => Boolean(row[1])));
  return rows.length > 0 ? `${head}\n${formatTable([["relation", "label", "id"], ...rows])}` : head;
}

function resultsText({ results }: SearchResult): string {
  const rows = results.map(({ kg, id, label, description }) => [
    label,
    description.slice(0, DESCRIPTION_WIDTH),
    kg,
    id,
  ]);
  return rows.length > 0 ? formatTable([["label", "description", "graph", "id"], ...rows]) : "Nothing was found.\n";
}
