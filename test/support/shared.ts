import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { describe, it } from "vitest";

const FOLDER = resolve(process.env.APEX_SHARED_DIR ?? resolve(import.meta.dirname, "../../../shared"));

/** A path in the folder of public data sets, which is not part of the repository. */
export function shared(path: string) {
  return resolve(FOLDER, path);
}

/** A suite that is skipped with its reason where something is absent, except in CI, where it fails instead. */
export function describeIf(present: boolean, missing: string, name: string, suite: () => void) {
  if (present || process.env.CI) describe(name, suite);
  else describe(name, () => it.skip(`needs ${missing}`, () => {}));
}

export function describeWithData(name: string, suite: () => void) {
  describeIf(existsSync(shared("data")), "the public data sets (set APEX_SHARED_DIR)", name, suite);
}
