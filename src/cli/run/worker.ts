import { addressOf } from "../../bulk/redis/connection.js";
import { QueueWorker } from "../../bulk/redis/queue-worker.js";
import { createLog, loggedProgress } from "../../server/log.js";
import { Service } from "../../service/service.js";
import { defaultWorkers } from "../../service/workers.js";
import type { SnapshotOptions } from "../options.js";
import { exitSoon, onStopSignal } from "../stopping.js";

interface WorkerFlags extends SnapshotOptions {
  readonly redis: string;
  readonly workers?: number;
}

export async function runWorker({ redis, snapshot, dataDir, workers = defaultWorkers() }: WorkerFlags): Promise<void> {
  const address = addressOf(redis);
  const log = createLog("info");
  // Inference on this thread would keep it from renewing its leases.
  const service = await Service.open({
    snapshot,
    dataDir,
    workers: Math.max(1, workers),
    progress: loggedProgress(log),
  });
  const worker = new QueueWorker(redis, service, log);
  log.info({ redis: address, workers: service.pool.size }, "waiting for jobs");
  log.info({ signal: await new Promise<string>(onStopSignal) }, "stopping");
  await worker.close();
  await service.close();
  log.info("stopped");
  exitSoon();
}
