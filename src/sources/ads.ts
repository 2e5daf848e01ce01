import { text as joinText } from "node:stream/consumers";
import { extensionOf, nameOf, readBytes } from "./bytes.js";
import { decodeText } from "./decode-text.js";
import { readJsonLines } from "./json-lines.js";

/** An ad as a file has it, not yet checked, or what is wrong with it. `place` names the file and the line. */
export type AdRecord = { readonly place: string } & (
  | { readonly value: unknown; readonly fault?: undefined }
  | { readonly value?: undefined; readonly fault: string }
);

/** The ads of a file: one a line in JSON Lines, or else the whole file as one, with the path as its id. */
export async function* readAds(path: string): AsyncGenerator<AdRecord> {
  const extension = extensionOf(path);
  if (extension === "jsonl" || extension === "ndjson") {
    for await (const { line, ...record } of readJsonLines(readBytes(path))) {
      yield { place: `${nameOf(path)}, line ${line}`, ...record };
    }
    return;
  }
  const text = await joinText(decodeText(readBytes(path)));
  yield { place: nameOf(path), value: { id: path, text, format: /^x?html?$/.test(extension) ? "html" : "text" } };
}
