import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { ApexError, messageOf } from "../errors.js";
import { BUILT_IN_ENCODER, builtInFiles, type EncoderFiles, encoderHash, filesIn } from "../model/encoder-files.js";
import { silenceRuntime } from "../model/session.js";
import type { DataFolder } from "./data-folder.js";
import type { Progress } from "./progress.js";

export interface FoundEncoder {
  /** `apex`, a model's name on the hub, or a folder's whole path. */
  readonly name: string;
  readonly hash: string;
  readonly files: EncoderFiles;
}

const HUB_NAME = /^[\w-][\w.-]*\/[\w-][\w.-]*$/;

/** The built-in network, the encoder in a folder, or one from the Hugging Face hub, which is downloaded once. */
export async function findEncoder(
  model: string | undefined,
  folder: DataFolder,
  progress: Progress,
): Promise<FoundEncoder> {
  const found = (name: string, files: EncoderFiles) => ({ name, files, hash: encoderHash(files) });
  if (!model || model === BUILT_IN_ENCODER) return found(BUILT_IN_ENCODER, builtInFiles());
  if (existsSync(model) || !HUB_NAME.test(model)) return found(resolve(model), filesIn(resolve(model)));
  const cache = join(folder.downloads, "models");
  if (!existsSync(join(cache, model, "tokenizer.json"))) {
    progress.say(`Downloading ${model} from the Hugging Face hub.`);
    await download(model, cache);
  }
  return found(model, filesIn(join(cache, model)));
}

/** The tokenizer comes last, so that its presence shows the download to be whole. */
async function download(model: string, cache: string): Promise<void> {
  silenceRuntime();
  const { AutoModel, AutoTokenizer } = await import("@huggingface/transformers");
  try {
    const load = (dtype: "q8" | "fp32") => AutoModel.from_pretrained(model, { cache_dir: cache, dtype });
    await (await load("q8").catch(() => load("fp32"))).dispose();
    await AutoTokenizer.from_pretrained(model, { cache_dir: cache });
  } catch (cause) {
    const remedy = "Name a model with ONNX weights, such as Xenova/all-MiniLM-L6-v2, or give a folder that holds one.";
    throw new ApexError("download-failed", `${model} cannot be downloaded (${messageOf(cause)}). ${remedy}`, { cause });
  }
}
