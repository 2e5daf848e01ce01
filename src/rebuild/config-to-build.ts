import { type BuildConfig, hasSources, parseBuildConfig, readBuildConfig } from "../build/config.js";
import type { DataFolder } from "../build/data-folder.js";
import { lastBuild } from "../build/last-build.js";
import { ApexError } from "../errors.js";
import { STANDARD_INPUT } from "../sources/bytes.js";

/** The config file's build as it stands now or, if that names no source, the data folder's last one. */
export async function configToBuild(configPath: string | undefined, folder: DataFolder): Promise<BuildConfig> {
  const written = configPath === undefined ? undefined : await readBuildConfig(configPath);
  // Parsing gives a build that an earlier release saved the defaults of settings that are new.
  const config = written && hasSources(written) ? written : parseBuildConfig(lastBuild(folder)?.config ?? {});
  const refuse = (cause: string, remedy = "") =>
    new ApexError("invalid-config", `${cause} Start the server with a --config that names the sources${remedy}.`);
  if (!hasSources(config)) throw refuse("There is nothing to rebuild from.", ", or run `apex build` once");
  if ([config.wikidata, ...config.esco, ...Object.values(config.graphs).flat()].includes(STANDARD_INPUT))
    throw refuse("A build from standard input cannot be repeated.", " as files");
  return config;
}
