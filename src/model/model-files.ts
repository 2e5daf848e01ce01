import { readFileSync } from "node:fs";
import { packageFile } from "../package-files.js";
import { Counts, type CountsFile } from "./counts.js";

/** The text of a JSON file in models/. */
export function modelText(name: "counts" | "scorers" | "aligner"): string {
  return readFileSync(packageFile(`models/${name}.json`), "utf8");
}

export function shippedCounts(): Counts {
  return new Counts(JSON.parse(modelText("counts")) as CountsFile);
}
