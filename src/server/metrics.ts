import { Counter, collectDefaultMetrics, Gauge, Histogram, type Registry } from "prom-client";
import type { Service } from "../service/service.js";

/** From a look-up to a text of the largest size. */
const BUCKETS_SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60];

/** Registers the process's and the pool's metrics, and returns the one for requests. No label comes from a client. */
export function registerMetrics(registry: Registry, service: Service): Histogram<"route" | "status"> {
  const registers = [registry];
  const { pool } = service;
  collectDefaultMetrics({ register: registry });
  new Gauge({
    name: "apex_info",
    help: "The live snapshot and the model.",
    labelNames: ["snapshot", "model", "starter"],
    registers,
    collect() {
      const { snapshot, model, starter } = service.provenance;
      this.reset();
      this.set({ snapshot, model, starter: String(starter) }, 1);
    },
  });
  new Gauge({
    name: "apex_tasks",
    help: "Tasks that wait or run, by lane.",
    labelNames: ["lane", "state"],
    registers,
    collect() {
      for (const { lane, ...counts } of pool.load)
        for (const [state, count] of Object.entries(counts)) this.set({ lane, state }, count);
    },
  });
  new Gauge({ name: "apex_workers", help: "Workers in the pool.", registers }).set(pool.size);
  const crashes = new Counter({ name: "apex_worker_crashes_total", help: "Workers that crashed.", registers });
  pool.on("crash", () => crashes.inc());
  return new Histogram({
    name: "apex_request_duration_seconds",
    help: "Requests by route and status. 499 means that the client left first.",
    labelNames: ["route", "status"],
    buckets: BUCKETS_SECONDS,
    registers,
  });
}
