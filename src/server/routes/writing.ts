import { ApexError, messageOf } from "../../errors.js";
import type { ServeSettings } from "../settings.js";

/** The system's and SQLite's codes for a disk that is full, read-only or locked. */
const CANNOT_WRITE = /^(ENOSPC|EDQUOT|EFBIG|EROFS|EACCES|SQLITE_(FULL|IOERR|READONLY|CANTOPEN|BUSY))/;

export function refuseOnReplica({ replica }: ServeSettings): void {
  if (replica) throw new ApexError("forbidden", "This server is a read-only replica. Send the request to the primary.");
}

/** Runs a change to the data folder, which a replica refuses. */
export async function writing<T>(settings: ServeSettings, change: () => T | Promise<T>): Promise<T> {
  refuseOnReplica(settings);
  try {
    return await change();
  } catch (cause) {
    if (!CANNOT_WRITE.test((cause as NodeJS.ErrnoException).code ?? "")) throw cause;
    const remedy = "Check its free space and permissions, and send the request again.";
    throw new ApexError("unavailable", `The data folder cannot be written (${messageOf(cause)}). ${remedy}`, { cause });
  }
}
