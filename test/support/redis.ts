import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { Redis } from "ioredis";

export const hasRedis = () => spawnSync("redis-server", ["--version"]).status === 0;

export const REDIS_PASSWORD = "open-sesame";

/** A real redis-server on a free port of loopback. It saves nothing, so it comes back empty. */
export async function startRedis() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const url = `redis://:${REDIS_PASSWORD}@127.0.0.1:${port}`;
  let stop: () => Promise<unknown>;

  async function start(): Promise<void> {
    const options = ["--port", `${port}`, "--bind", "127.0.0.1", "--save", "", "--requirepass", REDIS_PASSWORD];
    const child = spawn("redis-server", options);
    const exited = once(child, "close");
    const kill = () => child.kill("SIGKILL");
    process.once("exit", kill);
    stop = () => {
      process.off("exit", kill);
      kill();
      return exited;
    };
    await new Promise((resolve, reject) => {
      child.stdout.on("data", (text) => /Ready to accept/.test(text) && resolve(undefined));
      exited.then(() => reject(new Error("redis-server has ended.")), reject);
    });
  }

  async function ask<T>(question: (client: Redis) => Promise<T>): Promise<T> {
    const client = new Redis(url);
    return question(client).finally(() => client.disconnect());
  }

  await start();
  return { url, start, stop: () => stop(), ask };
}

export type TestRedis = Awaited<ReturnType<typeof startRedis>>;
