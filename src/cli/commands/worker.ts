import type { Command } from "commander";
import { redisOption, snapshotOption, workersOption } from "../options.js";

export function addWorkerCommand(program: Command): void {
  program
    .command("worker")
    .description("annotate the jobs of servers that share a Redis")
    .addOption(redisOption().makeOptionMandatory())
    .addOption(snapshotOption())
    .addOption(workersOption())
    .action(async (_, command: Command) => (await import("../run/worker.js")).runWorker(command.optsWithGlobals()));
}
