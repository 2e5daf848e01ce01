import { ApexError, messageOf } from "../errors.js";

/** The system's and SQLite's codes for a disk that is full, read-only or locked. */
const CANNOT_WRITE = /^(ENOSPC|EDQUOT|EFBIG|EROFS|EACCES|SQLITE_(FULL|IOERR|READONLY|CANTOPEN|BUSY))/;

/** Gives a failure of the disk its remedy. Any other error stays as it is. */
export function explainedWrite(cause: unknown): unknown {
  if (!CANNOT_WRITE.test((cause as NodeJS.ErrnoException).code ?? "")) return cause;
  const remedy = "Check its free space and permissions, and try again.";
  return new ApexError("unavailable", `The data folder cannot be written (${messageOf(cause)}). ${remedy}`, { cause });
}
