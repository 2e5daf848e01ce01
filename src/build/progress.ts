export interface Task {
  advance(amount: number): void;
  finish(): void;
}

/** How a build tells what it is doing. */
export interface Progress {
  /** One task runs at a time. A total of 0 is unknown. */
  start(name: string, total: number, unit: string): Task;
  say(message: string): void;
}

export const SILENT: Progress = { start: () => ({ advance() {}, finish() {} }), say() {} };

export async function tracked<T>(task: Task, work: (advance: (amount: number) => void) => T | Promise<T>): Promise<T> {
  try {
    return await work((amount) => task.advance(amount));
  } finally {
    task.finish();
  }
}
