import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { ApexError, messageOf } from "../../errors.js";
import { packageVersion } from "../../package-files.js";
import type { FetchSettings } from "./fetch-options.js";
import type { ReplyCache } from "./reply-cache.js";

/** With the default waits, a service that is down is given about half a minute. */
const MAX_FAILED_TRIES = 4;
/** One that says it is busy is given about ten minutes. */
const MAX_BUSY_TRIES = 12;
const MAX_DOUBLINGS = 4;
/** A longer Retry-After is a ban, which no build should sit out. */
const MAX_WAIT_MS = 15 * 60_000;
const EXCERPT_LENGTH = 200;

export interface Request<T> {
  readonly url: string;
  /** Sent as a form. Without it the request is a GET. */
  readonly form?: Readonly<Record<string, string>>;
  readonly accept: string;
  readonly reply: z.ZodType<T>;
  /** The caller can ask for less, and would rather hear of a timeout than repeat it. */
  readonly divisible?: boolean;
}

export const BUDGET_SPENT = Symbol("the budget is spent");
export const TIMED_OUT = Symbol("the query timed out");

interface Failure {
  readonly kind: "busy" | "timeout" | "passing" | "lasting";
  readonly reason: string;
  readonly retryAfterMs?: number;
}

/** Sends requests within a budget and a rate, retries them, and caches their replies. */
export class Client {
  /** Distinct requests, cached or not. A resumed run counts the same. */
  asked = 0;
  /** Those and their retries. */
  spent = 0;
  /** A request was not sent, for want of budget. */
  refused = false;
  private answered = false;
  private nextStartMs = 0;
  private readonly closing = new AbortController();
  private readonly userAgent: string;

  constructor(
    private readonly settings: FetchSettings,
    private readonly cache: ReplyCache | undefined,
    private readonly onReply: () => void,
  ) {
    this.userAgent = `apex-linker/${packageVersion()} (${settings.contact}) node/${process.versions.node}`;
  }

  async send<T>(request: Request<T>): Promise<T | typeof BUDGET_SPENT | typeof TIMED_OUT> {
    if (!this.spend()) return BUDGET_SPENT;
    this.asked++;
    const key = JSON.stringify([request.url, request.form]);
    const cached = request.reply.safeParse(parseJson((await this.cache?.read(key)) ?? ""));
    if (cached.success) return this.answer(cached.data);
    for (let tries = 1; ; tries++) {
      await this.awaitTurn();
      const outcome = await this.attempt(request);
      if ("data" in outcome) {
        await this.cache?.write(key, outcome.text);
        return this.answer(outcome.data);
      }
      const { kind, reason, retryAfterMs = 0 } = outcome;
      if (retryAfterMs > MAX_WAIT_MS) {
        throw downloadFailed(
          request.url,
          `${reason}; it asks for a wait of ${Math.ceil(retryAfterMs / 60_000)} minutes`,
        );
      }
      const waitMs = Math.max(retryAfterMs, this.settings.retryWaitMs * 2 ** Math.min(tries - 1, MAX_DOUBLINGS));
      this.nextStartMs = Math.max(this.nextStartMs, performance.now() + waitMs);
      if (kind === "timeout" && request.divisible) return TIMED_OUT;
      if (kind === "lasting" || tries >= (kind === "busy" ? MAX_BUSY_TRIES : MAX_FAILED_TRIES)) {
        throw downloadFailed(request.url, reason);
      }
      if (this.spend()) continue;
      if (this.answered) return BUDGET_SPENT;
      throw downloadFailed(request.url, reason);
    }
  }

  /** Ends the requests and waits that are still under way. */
  close(): void {
    this.closing.abort();
  }

  private spend(): boolean {
    this.refused = this.spent >= this.settings.maxRequests;
    if (!this.refused) this.spent++;
    return !this.refused;
  }

  private answer<T>(data: T): T {
    this.answered = true;
    this.onReply();
    return data;
  }

  /** One clock for all requests, so that when one is told to wait, the others wait too. */
  private async awaitTurn(): Promise<void> {
    const { signal } = this.closing;
    while (performance.now() < this.nextStartMs) await sleep(this.nextStartMs - performance.now(), null, { signal });
    signal.throwIfAborted();
    this.nextStartMs = performance.now() + 60_000 / this.settings.requestsPerMinute;
  }

  private async attempt<T>({ url, form, accept, reply }: Request<T>): Promise<{ data: T; text: string } | Failure> {
    const timeout = AbortSignal.timeout(this.settings.timeoutMs);
    try {
      const response = await fetch(url, {
        ...(form && { method: "POST", body: new URLSearchParams(form) }),
        headers: { accept, "user-agent": this.userAgent },
        signal: AbortSignal.any([timeout, this.closing.signal]),
      });
      // The whole body is read first: a query can fail after its status and half its rows were sent.
      const text = await response.text();
      const json = parseJson(text);
      const parsed = reply.safeParse(json);
      return response.ok && parsed.success ? { data: parsed.data, text } : failureOf(response, text, json);
    } catch (error) {
      if (timeout.aborted) return { kind: "timeout", reason: `no reply within ${this.settings.timeoutMs / 1000} s` };
      return { kind: "passing", reason: messageOf((error as Error).cause ?? error) || messageOf(error) };
    }
  }
}

export function downloadFailed(url: string, reason: string): ApexError {
  const { origin, pathname } = new URL(url);
  const remedy = "Check the address and the network and try again later, or build from a dump.";
  return new ApexError(
    "download-failed",
    `Wikidata could not be read from ${origin}${pathname} (${reason}). ${remedy}`,
  );
}

/** MediaWiki's errors, which come with HTTP 200, and QLever's. */
const errorBody = z.object({
  error: z.object({ code: z.string() }).optional(),
  exception: z.string().optional(),
});

function failureOf(response: Response, text: string, json: unknown): Failure {
  const { status, ok } = response;
  const { error, exception } = errorBody.safeParse(json).data ?? {};
  const retryAfterMs = retryAfterMsOf(response.headers.get("retry-after") ?? "");
  const detail = error?.code ?? exception ?? (ok ? "the reply is cut off or of the wrong kind" : text);
  const reason = `HTTP ${status}: ${detail.slice(0, EXCERPT_LENGTH).replace(/[\s\p{Cc}]+/gu, " ")}`;
  const failure = (kind: Failure["kind"]) => ({ kind, reason, retryAfterMs });
  // QLever reports a timeout as 429. Blazegraph ends whatever it has sent with a stack trace.
  if ((status === 429 && exception) || status === 504 || text.includes("TimeoutException")) return failure("timeout");
  if (status === 429 || retryAfterMs > 0 || error?.code === "maxlag" || error?.code === "ratelimited") {
    return failure("busy");
  }
  return failure(status >= 400 && status < 500 && status !== 408 ? "lasting" : "passing");
}

/** Seconds or a date (RFC 9110, 10.2.3). */
function retryAfterMsOf(header: string): number {
  return (/^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()) || 0;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
