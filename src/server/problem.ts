import { STATUS_CODES } from "node:http";
import { z } from "zod";
import { ApexError, type ErrorCode } from "../errors.js";

export type ProblemCode = ErrorCode | "internal";

export const PROBLEM_TYPE = "application/problem+json";

export const STATUS: Record<ProblemCode, number> = {
  "invalid-request": 400,
  "invalid-file": 400,
  unauthorized: 401,
  forbidden: 403,
  "not-found": 404,
  "method-not-allowed": 405,
  conflict: 409,
  "incompatible-snapshot": 409,
  "invalid-config": 409,
  "too-large": 413,
  "unsupported-media-type": 415,
  "rate-limited": 429,
  internal: 500,
  "download-failed": 502,
  overloaded: 503,
  unavailable: 503,
};

/** RFC 9457. Its `type` is always about:blank, so the title is the status's own phrase (section 4.2.1). */
export const problem = z.object({
  type: z.literal("about:blank"),
  title: z.string(),
  status: z.int(),
  code: z.enum(Object.keys(STATUS) as ProblemCode[]).describe("A stable name for what went wrong."),
  detail: z.string().describe("The cause and the remedy."),
});
export type Problem = z.infer<typeof problem>;

export function problemOf(error: unknown): Problem {
  const { code, message: detail } =
    error instanceof ApexError
      ? error
      : ({ code: "internal", message: "The server failed. Its log has the cause, under this X-Request-Id." } as const);
  const status = STATUS[code];
  return { type: "about:blank", title: STATUS_CODES[status]!, status, code, detail };
}
