import { messageOf } from "../errors.js";

/** A change must be in effect within a second, also on a replica, which hears of it after two of these. */
const POLL_MS = 200;
const RETRY_MS = 2000;

/**
 * Calls `look` again and again, since network file systems send no events. A failure is told once, however long it
 * lasts. It keeps no process alive. The function returned stops it, and waits for a call under way.
 */
export function poll(look: () => unknown, onFailure: (message: string) => void): () => Promise<void> {
  let failure: string | undefined;
  let looking: Promise<void> | undefined;
  let isStopped = false;
  const later = (ms: number) => setTimeout(() => (looking = turn()), ms).unref();
  let timer = later(POLL_MS);
  async function turn(): Promise<void> {
    try {
      await look();
      failure = undefined;
    } catch (error) {
      if (messageOf(error) !== failure) onFailure(messageOf(error));
      failure = messageOf(error);
    }
    if (!isStopped) timer = later(failure === undefined ? POLL_MS : RETRY_MS);
  }
  return async () => {
    isStopped = true;
    clearTimeout(timer);
    await looking;
  };
}
