import { z } from "zod";
import { rankingResult } from "../../annotate/results.js";
import { ApexError } from "../../errors.js";
import { packageVersion } from "../../package-files.js";
import type { Feature } from "../feature.js";
import { ESCO_CREDIT } from "../openapi.js";
import { route } from "../route.js";

const index = z.object({
  name: z.literal("apex"),
  version: z.string(),
  ...rankingResult.omit({ results: true, warnings: true }).shape,
  graphs: z.array(z.object({ kg: z.string(), entities: z.int() })),
  openapi: z.string(),
  credit: z.string(),
});

export const operations: Feature = ({ service, metrics }) => {
  const version = packageVersion();
  const routes = [
    route({
      method: "get",
      path: "/",
      name: "index",
      summary: "What this server is serving",
      access: "open",
      reply: index,
      handle: () => ({
        ...{ name: "apex" as const, version, ...service.provenance },
        graphs: service.live.info.graphs.map(({ name, entities }) => ({ kg: name, entities })),
        openapi: "/openapi.json",
        credit: ESCO_CREDIT,
      }),
    }),
    route({
      method: "get",
      path: "/healthz",
      name: "health",
      summary: "Whether the process is alive",
      access: "open",
      reply: z.object({ status: z.literal("ok") }),
      handle: () => ({ status: "ok" as const }),
    }),
    route({
      method: "get",
      path: "/readyz",
      name: "readiness",
      summary: "Whether a worker has the live snapshot loaded",
      access: "open",
      reply: z.object({ status: z.literal("ready"), snapshot: z.string() }),
      errors: ["unavailable"],
      handle() {
        if (!service.pool.isReady) throw new ApexError("unavailable", "No worker is running. See the server's log.");
        return { status: "ready" as const, snapshot: service.live.info.id };
      },
    }),
    route({
      method: "get",
      path: "/metrics",
      name: "metrics",
      summary: "Metrics for Prometheus",
      replyTypes: ["text/plain"],
      async handle({ response }) {
        response.setHeader("Content-Type", metrics.contentType).end(await metrics.metrics());
      },
    }),
  ];
  return { routes };
};
