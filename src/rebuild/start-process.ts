import { fork } from "node:child_process";
import { constants, setPriority } from "node:os";
import { packageFile } from "../package-files.js";
import type { RebuildRecord } from "../state/rebuild-history.js";
import type { Ending, RebuildOrder } from "./rebuild.js";

/** What the build's process sends. */
export type News = Pick<RebuildRecord, "progress" | "message"> | { readonly ending: Ending };

interface RebuildProcess {
  readonly pid: number | undefined;
  /** Resolves once the process is gone, however it went. */
  readonly ended: Promise<Ending>;
  /** Every file of a build is whole or absent, so there is nothing to wait for. */
  kill(): void;
}

/** Enough for the last words of a crash, such as V8's report of a full heap. */
const KEPT_ERROR_CHARS = 20_000;

/** Runs a rebuild in a process of its own, which gets only the CPU time that the server leaves. */
export function startProcess(order: RebuildOrder, onNews: (news: Exclude<News, { ending: Ending }>) => void) {
  const child = fork(packageFile("dist/rebuild/rebuild-process.js"), {
    execArgv: [],
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  let ending: Ending | undefined;
  let errors = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    errors = (errors + text).slice(-KEPT_ERROR_CHARS);
  });
  child.on("message", (news: News) => {
    if ("ending" in news) ending = news.ending;
    else onNews(news);
  });
  child.on("error", ({ message }) => {
    errors += `\nError: ${message}`;
  });
  if (child.pid !== undefined) {
    // On Linux, priority is a thread's own, and new threads inherit it. The process has started hardly any yet.
    setPriority(child.pid, constants.priority.PRIORITY_LOW);
    child.send(order);
  }
  const ended = new Promise<Ending>((resolve) =>
    child.on("close", (code, signal) => resolve(ending ?? abruptEnding(code, signal, errors))),
  );
  return { pid: child.pid, ended, kill: () => void child.kill("SIGKILL") } satisfies RebuildProcess;
}

function abruptEnding(code: number | null, signal: string | null, errors: string): Ending {
  const cause = /^(?:FATAL ERROR|\w*Error)\b.*/m.exec(errors)?.[0] ?? "";
  const hint = signal === "SIGKILL" ? "If nobody killed it, the system may have run out of memory." : cause;
  const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
  return { status: signal ? "killed" : "failed", message: `The build's process ${how}. ${hint}`.trim() };
}
