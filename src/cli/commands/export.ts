import { Argument, type Command } from "commander";
import { kgsOption, snapshotOption } from "../options.js";

export function addExportCommand(program: Command): void {
  program
    .command("export")
    .description("write a snapshot's alignment as SSSOM, or its entities as Bootleg profiles")
    .addArgument(new Argument("<what>").choices(["alignment", "profiles"]))
    .addOption(snapshotOption())
    .addOption(kgsOption())
    .action(async (what: "alignment" | "profiles", _, command: Command) =>
      (await import("../run/export.js")).runExport(what, command.optsWithGlobals()),
    );
}
