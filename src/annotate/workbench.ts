import type { Linker } from "./linker.js";
import type { Overlay } from "./overlay.js";
import type { Checkpoint } from "./passages.js";
import type { Scorers } from "./scorers.js";

/** What answers a request, besides the request. */
export interface Workbench {
  readonly linker: Linker;
  readonly scorers: Scorers;
  readonly overlay: Overlay;
  readonly checkpoint?: Checkpoint;
}
