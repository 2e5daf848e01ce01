import type { Ad, Outcome } from "../../bulk/ad.js";
import { type Counts, countsOf } from "../../bulk/counts.js";
import { reported } from "../../bulk/formats/format.js";
import { ApexError } from "../../errors.js";
import { say } from "../output.js";

/** What the closing message says of an ad that failed or whose language is unsupported, and nothing of any other. */
export function troubleWith(ad: Ad, outcome: Outcome): string | undefined {
  const { failed, unsupported } = countsOf([outcome]);
  if (!failed && !unsupported) return undefined;
  const { problem, warning } = reported(ad, outcome);
  return [ad.file, problem ?? warning].filter(Boolean).join(": ");
}

/** Says how a run went. It fails if every ad did. */
export function conclude({ done, failed, unsupported, namesOnly }: Counts, note = ""): void {
  if (done === 0) throw new ApexError("invalid-file", "The input holds no ad.");
  const figure = (count: number) => count.toLocaleString("en");
  const parts = [
    `Annotated ${figure(done - failed - unsupported)} of ${figure(done)} ads`,
    namesOnly > 0 && `, ${figure(namesOnly)} of them on exact names alone because of their language`,
    unsupported > 0 && `; ${figure(unsupported)} in an unsupported language`,
    failed > 0 && `; ${figure(failed)} failed`,
  ];
  const summary = `${parts.filter(Boolean).join("")}. ${note}`.trim();
  if (done === failed) throw new ApexError("invalid-file", summary);
  if (done > 1 || namesOnly > 0 || note) say(summary);
}
