const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;
/** For the log's last lines to be read. */
const LOG_FLUSH_MS = 1000;

/** Calls back at each SIGINT or SIGTERM, which then no longer end the process. */
export function onStopSignal(listener: (signal: string) => void): void {
  for (const signal of STOP_SIGNALS) process.on(signal, listener);
}

/** Once the workers have stopped, neither a log that nothing reads nor a connection that retries keeps the process. */
export function exitSoon(): void {
  setTimeout(() => process.exit(), LOG_FLUSH_MS).unref();
}
