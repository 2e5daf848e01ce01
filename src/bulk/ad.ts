import { z } from "zod";
import { annotateOptions, annotateRequest, MAX_PHRASE_LENGTH, parseRequest } from "../annotate/requests.js";
import { ApexError } from "../errors.js";
import type { AdRecord } from "../sources/ads.js";

/** What holds for all the ads of a run. An ad's own title wins. */
export const runOptions = annotateOptions.omit({ format: true, snapshot: true, spans: true });
export type RunOptions = z.infer<typeof runOptions>;

const id = z.union([z.string().max(MAX_PHRASE_LENGTH), z.number()], { error: "must be a string or a number" });
const content = annotateRequest.pick({ text: true, title: true, format: true });

/** Why an ad has no result. It never quotes the ad. */
export interface Fault {
  readonly code: string;
  readonly message: string;
}

/** One item of a run, which gets exactly one line of results. Plain data, so that it can go through a queue. */
export type Ad = { readonly id: string | number; readonly file?: string; readonly line?: number } & (
  | { readonly content: z.infer<typeof content>; readonly error?: undefined }
  | { readonly content?: undefined; readonly error: Fault }
);

/** Checks a record. One with no id is called `ads.jsonl:7`, `ad.txt`, or by its number where there is no file. */
export function adOf({ line, value, fault }: AdRecord, file?: string): Ad {
  const unnamed = { id: file === undefined ? (line ?? 1) : line ? `${file}:${line}` : file, file, line };
  if (!value)
    return { ...unnamed, error: { code: "invalid-file", message: `${fault[0]!.toUpperCase()}${fault.slice(1)}` } };
  const given = id.optional().safeParse(value.id);
  const place = { ...unnamed, id: given.data ?? unnamed.id };
  try {
    if (given.error) throw new ApexError("invalid-request", `id: ${given.error.issues[0]!.message}.`);
    if (value.text === undefined) throw new ApexError("invalid-request", 'The ad has no "text". Put its words there.');
    const format = typeof value.format === "string" ? value.format.trim().toLowerCase() || undefined : value.format;
    const title = typeof value.title === "number" ? String(value.title) : value.title || undefined;
    return { ...place, content: parseRequest(content, { text: value.text, title, format }) };
  } catch (error) {
    if (!(error instanceof ApexError)) throw error;
    return { ...place, error: faultOf(error) };
  }
}

export function faultOf({ code, message }: ApexError): Fault {
  return { code, message };
}

/** An ad's line of JSON, without the line break: its id and then the answer, or else an error record. */
export interface Outcome {
  readonly json: string;
  readonly failed: boolean;
}

/** The answer's bytes stay as they are, so that they equal those of a single request. */
export function success({ id }: Ad, answer: string): Outcome {
  return { json: `{"id":${JSON.stringify(id)},${answer.slice(1)}`, failed: false };
}

export function failure({ id, file, line }: Ad, error: Fault): Outcome {
  return { json: JSON.stringify({ id, file, line, error }), failed: true };
}
