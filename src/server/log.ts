import { type Logger, pino } from "pino";
import type { Progress } from "../build/progress.js";
import { SILENT } from "../build/progress.js";
import { ApexError } from "../errors.js";
import type { ServeSettings } from "./settings.js";

/** If nothing reads the log, lines past this are dropped, so that the server neither blocks nor grows. */
const MAX_UNREAD_BYTES = 1 << 20;

/** One line of JSON an event, on standard error. */
export function createLog(level: ServeSettings["logLevel"]): Logger {
  const { stderr } = process;
  // The log's reader may leave, which is no reason to stop serving.
  stderr.on("error", () => {});
  return pino(
    { level, base: undefined, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    { write: (line) => void (stderr.writableLength < MAX_UNREAD_BYTES && stderr.write(line)) },
  );
}

export function loggedProgress(log: Logger): Progress {
  return { ...SILENT, say: (message) => log.info(message) };
}

/** An unforeseen error's message may quote an ad, so only its class, code and stack frames are kept. */
export function loggable(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const { name, code, syscall, message, stack = "", cause } = error as NodeJS.ErrnoException;
  const frames = stack.slice(stack.indexOf(message) + message.length).match(/(?<=^ +at ).*/gm);
  const isOurs = error instanceof ApexError || syscall !== undefined;
  return { type: name, code, message: isOurs ? message : undefined, frames, cause: cause && loggable(cause) };
}
