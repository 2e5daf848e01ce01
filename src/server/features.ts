import type { Feature } from "./feature.js";
import { annotation } from "./routes/annotation.js";
import { entities } from "./routes/entities.js";
import { operations } from "./routes/operations.js";

export const FEATURES: readonly Feature[] = [annotation, entities, operations];
