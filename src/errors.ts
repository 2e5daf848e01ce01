/** Stable names for what went wrong. HTTP replies carry them as `code`. */
export type ErrorCode =
  | "invalid-request"
  | "invalid-file"
  | "invalid-config"
  | "not-found"
  | "too-large"
  | "overloaded"
  | "unavailable"
  | "conflict"
  | "unauthorized"
  | "forbidden"
  | "rate-limited"
  | "method-not-allowed"
  | "unsupported-media-type"
  | "download-failed"
  | "incompatible-snapshot";

/** A failure that the user can put right. Its message names the cause and the remedy. */
export class ApexError extends Error {
  override readonly name = "ApexError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
