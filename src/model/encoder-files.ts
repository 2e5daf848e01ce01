import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ApexError } from "../errors.js";
import { packageFile } from "../package-files.js";

/** The name of the network that ships with the package. */
export const BUILT_IN_ENCODER = "apex";

export interface EncoderFiles {
  readonly network: string;
  readonly tokenizer: string;
}

/** Where a model's folder may keep its network, the fastest first. The last three are the hub's conventions. */
const NETWORK_FILES = ["network.onnx", "onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx"];

/** Raise this when an entity's vector changes for a reason outside the files, so that snapshots are re-encoded. */
const ENTITY_RECIPE = 1;

export function builtInFiles(): EncoderFiles {
  return filesIn(packageFile("models"));
}

export function filesIn(folder: string): EncoderFiles {
  const network = NETWORK_FILES.map((name) => join(folder, name)).find((path) => existsSync(path));
  const tokenizer = join(folder, "tokenizer.json");
  if (network && existsSync(tokenizer)) return { network, tokenizer };
  throw new ApexError(
    "invalid-file",
    `${folder} holds no encoder. It needs tokenizer.json and one of ${NETWORK_FILES.join(", ")}.`,
  );
}

/** Vectors can be compared only if this is the same for both. */
export function encoderHash({ network, tokenizer }: EncoderFiles): string {
  const hash = createHash("sha256").update(`${ENTITY_RECIPE}`);
  return hash.update(readFileSync(network)).update(readFileSync(tokenizer)).digest("hex");
}
