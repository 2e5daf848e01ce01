import { execFile } from "node:child_process";
import { packageFile } from "../../src/package-files.js";

/** Runs the real command, from dist/, with a data folder of the test's. */
export function apex(dataDir: string, args: readonly string[], input = "") {
  return new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
    const options = { env: { ...process.env, APEX_DATA_DIR: dataDir }, maxBuffer: 1e8 };
    const child = execFile(
      process.execPath,
      [packageFile("dist/cli/main.js"), ...args],
      options,
      (error, stdout, stderr) => resolve({ status: error ? Number(error.code ?? Number.NaN) : 0, stdout, stderr }),
    );
    child.stdin!.on("error", () => {}).end(input);
  });
}
