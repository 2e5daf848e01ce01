#!/usr/bin/env node
import { ApexError } from "../errors.js";
import { createProgram } from "./program.js";

// A reader such as `head` may leave before the end.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await createProgram().parseAsync();
} catch (error) {
  // The system's and SQLite's errors, such as a full disk, name their cause. Any other is a bug, and keeps its stack.
  const code = (error as NodeJS.ErrnoException).code ?? "";
  if (!(error instanceof ApexError || /^(E[A-Z]+$|SQLITE_)/.test(code))) throw error;
  if (code !== "EPIPE") {
    process.stderr.write(`apex: ${(error as Error).message}\n`);
    process.exitCode = 1;
  }
}
