import { dirname } from "node:path";
import { z } from "zod";
import { buildConfigShape, parseConfig, readConfigFile } from "../../build/config.js";
import { isLoopback } from "../../server/browser-guard.js";
import { createLog, loggedProgress } from "../../server/log.js";
import { type ServeSettings, serveSettings } from "../../server/settings.js";
import { STARTER_NOTICE } from "../../service/provenance.js";
import { Service } from "../../service/service.js";
import { defaultWorkers } from "../../service/workers.js";
import type { SnapshotOptions } from "../options.js";
import { terminalProgress } from "../progress.js";
import { exitSoon, onStopSignal } from "../stopping.js";

interface ServeFlags
  extends SnapshotOptions,
    Partial<Pick<ServeSettings, "port" | "host" | "workers" | "redis" | "replica">> {
  readonly config?: string;
}

export async function runServe(flags: ServeFlags): Promise<void> {
  const { snapshot, dataDir, config: configPath } = flags;
  const settings = await settingsOf(flags);
  const { workers = defaultWorkers(), queue, replica } = settings;
  const log = createLog(settings.logLevel);
  const progress = loggedProgress(log);
  // The workers load the network while this thread loads the server.
  const [service, { startServer }] = await Promise.all([
    Service.open({
      snapshot,
      dataDir,
      workers,
      queue,
      replica,
      progress: process.stderr.isTTY ? terminalProgress() : progress,
    }),
    import("../../server/server.js"),
  ]);
  try {
    const server = await startServer({ service, settings, configPath, snapshot, log, progress });
    const stopped = new Promise<string>(onStopSignal);
    const { id, starter } = service.live.info;
    log.info({ url: server.url, snapshot: id, workers }, "listening");
    if (starter) log.warn(STARTER_NOTICE);
    if (!isLoopback(settings.host) && settings.apiKeys.length === 0)
      log.warn("Anyone who can reach this port may use the API. To require a key, set APEX_API_KEYS.");
    process.stdout.write(`apex is listening on ${server.url}\n`);
    log.info({ signal: await stopped }, "stopping");
    onStopSignal(server.hurry);
    await server.close();
  } finally {
    await service.close();
  }
  log.info("stopped");
  exitSoon();
}

/** The options and the environment override the file. Its build keys are checked too, before a rebuild needs them. */
async function settingsOf({ config, port, host, workers, redis, replica }: ServeFlags): Promise<ServeSettings> {
  const file = z.strictObject({ ...buildConfigShape(dirname(config ?? ".")), serve: serveSettings.nullish() });
  const written = config === undefined ? {} : parseConfig(file, await readConfigFile(config), config).serve;
  const apiKeys = process.env.APEX_API_KEYS?.match(/[^,\s]+/g) ?? undefined;
  const given = Object.entries({ port, host, workers, redis, replica, apiKeys }).filter(
    ([, value]) => value !== undefined,
  );
  return parseConfig(serveSettings, { ...written, ...Object.fromEntries(given) }, "The server's settings");
}
