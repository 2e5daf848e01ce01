import type { Command } from "commander";
import { kgsOption, minScoreOption, modeOption, snapshotOption } from "../options.js";

export function addEvaluateCommand(program: Command): void {
  program
    .command("evaluate")
    .description("score the annotations against labelled ads")
    .argument("<gold.jsonl>")
    .addOption(snapshotOption())
    .addOption(modeOption())
    .addOption(kgsOption())
    .addOption(minScoreOption())
    .option("--no-alignment", "ignore the sameAs relations between graphs")
    .option("--errors", "list every error")
    .option("--json", "JSON in place of tables")
    .action(async (path: string, _, command: Command) =>
      (await import("../run/evaluate.js")).runEvaluate(path, command.optsWithGlobals()),
    );
}
