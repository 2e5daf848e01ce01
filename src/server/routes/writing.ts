import { ApexError } from "../../errors.js";
import { explainedWrite } from "../../state/write-failure.js";
import type { ServeSettings } from "../settings.js";

export function refuseOnReplica({ replica }: ServeSettings): void {
  if (replica) throw new ApexError("forbidden", "This server is a read-only replica. Send the request to the primary.");
}

/** Runs a change to the data folder, which a replica refuses. */
export async function writing<T>(settings: ServeSettings, change: () => T | Promise<T>): Promise<T> {
  refuseOnReplica(settings);
  try {
    return await change();
  } catch (cause) {
    throw explainedWrite(cause);
  }
}
