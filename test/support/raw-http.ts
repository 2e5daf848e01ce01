import { once } from "node:events";
import { connect } from "node:net";

/** Sends a request's head as written, which `fetch` would not, and returns the start of the reply. */
export async function rawExchange(url: string, head: string): Promise<string> {
  const { hostname, port } = new URL(url);
  const socket = connect(Number(port), hostname);
  socket.write(`${head}\r\n\r\n`);
  const [reply] = await once(socket, "data");
  socket.destroy();
  return String(reply);
}
