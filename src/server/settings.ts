import { z } from "zod";
import { jobSettings } from "../bulk/jobs/settings.js";
import { rebuildSettings } from "../rebuild/settings.js";

const secret = z.string().regex(/^[\x21-\x7e]{16,256}$/, "needs 16 to 256 ASCII characters and no spaces");
const hostName = z
  .string()
  .regex(/^[\w.-]+$/, "is a name such as apex.example.org, with no scheme or port")
  .toLowerCase();

/** The config file's `serve` key. docs/operations.md documents every setting. */
export const serveSettings = z.strictObject({
  host: z.string().min(1).default("127.0.0.1"),
  port: z.int().min(0).max(65535).default(8080),
  workers: z.int().min(0).max(256).optional(),
  logLevel: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
  allowedHosts: z.array(hostName).default([]),
  apiKeys: z.array(secret).default([]),
  requestsPerMinute: z.int().min(1).optional(),
  /** How many reverse proxies stand in front, each adding an address to X-Forwarded-For. */
  proxies: z.int().min(0).default(0),
  /** Some hundreds of ads: a burst is absorbed, and nothing waits much beyond a client's usual timeout. */
  queue: z
    .strictObject({ tasks: z.int().min(1).default(512), characters: z.int().min(1).default(2_000_000) })
    .prefault({}),
  jobs: jobSettings.prefault({}),
  /** With this URL, `apex worker` processes annotate the jobs. */
  redis: z.string().optional(),
  /** Under the 30 s after which Kubernetes kills a process. */
  stopSeconds: z.number().min(0).max(3600).default(20),
  /** Follows the snapshots and the overlay that a primary puts in the shared snapshot folder, and refuses writes. */
  replica: z.boolean().default(false),
  rebuild: rebuildSettings.prefault({}),
});
export type ServeSettings = z.output<typeof serveSettings>;
