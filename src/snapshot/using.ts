/** Runs synchronous work on a snapshot or database, and closes it. Node 20 has no `using` statement. */
export function using<Opened extends { close(): unknown } | undefined, T>(
  opened: Opened,
  work: (opened: Opened) => T,
): T {
  try {
    return work(opened);
  } finally {
    opened?.close();
  }
}
