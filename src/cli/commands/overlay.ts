import { type Command, Option } from "commander";
import { KINDS } from "../../graph/profile.js";
import { repeated, snapshotOption, wholeNumber } from "../options.js";

const run = () => import("../run/overlay.js");

export function addOverlayCommands(program: Command): void {
  const overlay = program.command("overlay").description("your own aliases, entities and blocked links");
  const add = overlay.command("add").description("add an alias, an entity or a block");
  const link = (type: "alias" | "block", description: string) =>
    add
      .command(type)
      .description(description)
      .option("--kg <name>", "the entity's graph, where two have the id")
      .addOption(snapshotOption());
  const revisionOption = () => new Option("--revision <n>", "an earlier revision").argParser(wholeNumber);

  link("alias", "make these words always mean this entity")
    .argument("<text>")
    .argument("<id>")
    .action(async (text: string, id: string, { kg }, command: Command) =>
      (await run()).runAdd({ type: "alias", text, id, kg }, command.optsWithGlobals()),
    );
  add
    .command("entity")
    .description("add an entity of your own, or replace the one with its id")
    .argument("<label>")
    .option("--id <id>", "its id (default: own: and the label's words)")
    .addOption(new Option("--kind <kind>").choices(KINDS))
    .option("--description <text>")
    .option("--alias <text>", "another name for it (repeatable)", repeated)
    .addOption(snapshotOption())
    .action(async (label: string, { id, kind, description, alias: aliases }, command: Command) =>
      (await run()).runAdd({ type: "entity", label, id, kind, description, aliases }, command.optsWithGlobals()),
    );
  link("block", "never link to this entity")
    .argument("<id>")
    .option("--text <text>", "block it for these words only")
    .action(async (id: string, { text, kg }, command: Command) =>
      (await run()).runAdd({ type: "block", text, id, kg }, command.optsWithGlobals()),
    );

  overlay
    .command("list")
    .description("list the entries, with their numbers")
    .argument("[words]", "only the entries whose words contain this")
    .addOption(new Option("--type <type>").choices(["alias", "entity", "block"]))
    .option("--id <id>", "only the entries for this entity")
    .addOption(revisionOption())
    .option("--json", "JSON, as in a pipe")
    .action(async (q: string | undefined, _, command: Command) => (await run()).runList(q, command.optsWithGlobals()));
  overlay
    .command("remove")
    .description("remove entries; an own entity takes its aliases and blocks along")
    .argument("<numbers...>", "as `apex overlay list` shows them", (text, earlier: number[] = []) => [
      ...earlier,
      wholeNumber(text),
    ])
    .action(async (numbers: number[], _, command: Command) =>
      (await run()).runRemove(numbers, command.optsWithGlobals()),
    );
  overlay
    .command("import")
    .description("add every row of a CSV file, or none")
    .argument("<file>", "with the columns type, text and id; - is standard input")
    .option("--replace", "also remove the entries that the file lacks")
    .addOption(snapshotOption())
    .action(async (path: string, _, command: Command) => (await run()).runImport(path, command.optsWithGlobals()));
  overlay
    .command("export")
    .description("write the entries as CSV")
    .addOption(revisionOption())
    .action(async (_, command: Command) => (await run()).runExport(command.optsWithGlobals()));
}
