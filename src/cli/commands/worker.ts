import type { Command } from "commander";
import { redisOption, snapshotOption, wholeNumber } from "../options.js";

export function addWorkerCommand(program: Command): void {
  program
    .command("worker")
    .description("annotate the jobs of servers that share a Redis")
    .addOption(redisOption().makeOptionMandatory())
    .addOption(snapshotOption())
    .option("--workers <n>", "threads that annotate (default: one a core, up to 8)", wholeNumber)
    .action(async (_, command: Command) => (await import("../run/worker.js")).runWorker(command.optsWithGlobals()));
}
