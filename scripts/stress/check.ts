import { type Served, type ServeOptions, serve } from "../../test/support/serve.js";

/** Gets an empty folder, throws if the product fails, and returns a line that says what it saw. */
export type Check = (folder: string) => Promise<string>;

export async function withServer<T>(options: ServeOptions, work: (server: Served) => Promise<T>): Promise<T> {
  const server = await serve(options);
  const kill = () => server.stop("SIGKILL");
  process.once("exit", kill);
  try {
    return await work(server);
  } finally {
    await kill();
    process.off("exit", kill);
  }
}
