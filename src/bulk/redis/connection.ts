import { Redis, type RedisOptions } from "ioredis";
import { ApexError } from "../../errors.js";
import type { Log } from "../log.js";

const RECONNECT_MS = 500;

/** Connects, and reconnects for as long as it takes. Each new kind of failure is logged once. */
export function connect(url: string, options: RedisOptions, log: Log): Redis {
  const redis = addressOf(url);
  const client = new Redis(url, { retryStrategy: () => RECONNECT_MS, ...options });
  let lastFault = "";
  client.on("ready", () => {
    lastFault = "";
    log.info({ redis }, "connected to Redis");
  });
  // An error of ioredis holds the command that failed, which may be the one with the password. Its message does not.
  client.on("error", ({ message, code }: NodeJS.ErrnoException) => {
    const fault = message || `${code}`;
    if (fault !== lastFault) log.warn({ redis, fault }, "cannot use Redis, and will keep trying");
    lastFault = fault;
  });
  // Each queue and worker that shares the connection listens to it.
  return client.setMaxListeners(0);
}

/** The URL without its user, password and query. */
export function addressOf(url: string): string {
  try {
    const { protocol, host, pathname, username, password, hash } = new URL(url);
    // An unescaped / ? or # in a password would make a part of it pass for the host.
    const isWhole = host && !hash && /^\/?\d*$/.test(pathname) && url.includes("@") === Boolean(username || password);
    decodeURIComponent(username + password);
    if (/^rediss?:$/.test(protocol) && isWhole) return `${protocol}//${host}${pathname}`;
  } catch {
    // The error would quote the URL.
  }
  const form = "redis://[:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS";
  throw new ApexError("invalid-config", `The Redis URL must be ${form}. Percent-encode the password.`);
}
