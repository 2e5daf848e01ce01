import type { Command } from "commander";
import { snapshotOption, wholeNumber } from "../options.js";

export function addLookUpCommands(program: Command): void {
  const paged = (name: string, items: string) =>
    program
      .command(name)
      .addOption(snapshotOption())
      .option("--kg <name>", "only this graph")
      .option("--language <tag>", "the labels' language (default: the snapshot's)")
      .option("--limit <n>", `how many ${items} to show`, wholeNumber)
      .option("--offset <n>", `how many ${items} to skip`, wholeNumber)
      .option("--json", "JSON, as in a pipe");
  paged("entity", "relations")
    .description("show an entity's profile")
    .argument("<id>", "an ESCO URI, a Wikidata Q-id or another graph's id")
    .action(async (id: string, _, command: Command) =>
      (await import("../run/look-up.js")).runEntity(id, command.optsWithGlobals()),
    );
  paged("search", "entities")
    .description("look up entities by name")
    .argument("<words...>")
    .action(async (words: string[], _, command: Command) =>
      (await import("../run/look-up.js")).runSearch(words.join(" "), command.optsWithGlobals()),
    );
}
