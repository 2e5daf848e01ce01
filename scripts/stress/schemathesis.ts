import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { packageFile } from "../../src/package-files.js";
import { type Check, withServer } from "./check.js";

const EXAMPLES = 30;
/** Its own list of refusals lacks 413. */
const CONFIG = '[checks.negative_data_rejection]\nexpected-statuses = ["4xx"]\n';

/** Generates requests from /openapi.json, admin routes included. The server has no sources, so nothing is rebuilt. */
export const schemathesis: Check = (dataDir) => {
  const program = packageFile(".venv/bin/schemathesis");
  assert(existsSync(program), "Install it first: uv venv && uv pip install schemathesis");
  writeFileSync(join(dataDir, "schemathesis.toml"), CONFIG);
  return withServer({ dataDir, workers: 2 }, async ({ url, admin, log }) => {
    const options = [
      ...["--header", `Authorization: ${admin.Authorization}`, "--max-examples", `${EXAMPLES}`],
      // A schema cannot say which graphs exist or that spans lie inside the text, so some valid requests are refused.
      ...["--checks", "all", "--exclude-checks", "positive_data_acceptance"],
      ...["--request-timeout", "30", "--generation-database", "none", "--no-color"],
    ];
    const child = spawn(program, ["run", `${url}/openapi.json`, ...options], {
      cwd: dataDir,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const [report, [status]] = await Promise.all([text(child.stdout), once(child, "exit")]);
    assert(status === 0, report);
    assert.deepEqual(log().match(/.*"level":"error".*/g), null);
    return `${/\d+ generated.*/.exec(report)?.[0]}`;
  });
};
