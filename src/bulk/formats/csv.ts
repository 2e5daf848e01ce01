import { stringify } from "csv-stringify/sync";
import type { AnnotateResult } from "../../annotate/results.js";
import { type Format, reported } from "./format.js";

const COLUMNS = [
  ...["id", "status", "kg", "concept_id", "label", "kind", "match", "need", "score", "mentions", "first_mention"],
  ...["occupation_id", "occupation_label", "isco", "language", "warning", "snapshot", "error"],
];

/** One row per ad and concept. An ad that failed or asks for nothing has one row too, so that all can be counted. */
export function csvFormat({ byteOrderMark }: { byteOrderMark: boolean }): Format {
  return {
    head: stringify([COLUMNS], { bom: byteOrderMark }),
    part(ad, outcome) {
      const { result, problem } = reported(ad, outcome);
      const rows = result ? rowsOf(result) : [{ status: "error", error: problem }];
      // A spreadsheet may also split at semicolons and tabs, and run what follows one as a formula.
      return stringify(
        rows.map((row) => ({ id: ad.id, ...row })),
        { columns: COLUMNS, escape_formulas: true, quoted_match: /[;\t\r\n]/ },
      );
    },
    tail: "",
  };
}

function rowsOf({ entities, annotations, occupation, language, warnings, snapshot }: AnnotateResult): object[] {
  const warning = warnings?.[0]?.code;
  const ofAd = {
    ...{ occupation_id: occupation?.id, occupation_label: occupation?.label, isco: occupation?.isco },
    ...{ language, warning, snapshot },
  };
  if (warning === "unsupported-language") return [{ status: "unsupported", ...ofAd }];
  if (entities.length === 0) return [{ status: "empty", ...ofAd }];
  return entities.map(({ id, annotations: indexes, ...entity }) => ({
    status: "ok",
    concept_id: id,
    ...entity,
    mentions: indexes.length,
    first_mention: annotations[indexes[0]!]!.text,
    ...ofAd,
  }));
}
