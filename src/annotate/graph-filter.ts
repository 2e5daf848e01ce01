import { ApexError } from "../errors.js";
import type { StoreInfo } from "../snapshot/info.js";
import { OWN_GRAPH } from "./overlay.js";

/** Tells which graphs a request wants, having checked that they exist. */
export function graphFilter({ graphs }: StoreInfo, kgs: readonly string[] | undefined): (kg: string) => boolean {
  const known = [...graphs.map(({ name }) => name), OWN_GRAPH];
  const unknown = kgs?.find((kg) => !known.includes(kg));
  if (unknown !== undefined) {
    throw new ApexError("invalid-request", `This snapshot has no graph "${unknown}". It has ${known.join(", ")}.`);
  }
  return (kg) => kgs?.includes(kg) ?? true;
}
