import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, expect, it, onTestFinished } from "vitest";
import { readEsco } from "../../src/sources/esco.js";
import { downloadEsco, escoUrl } from "../../src/sources/esco-download.js";
import { scratch } from "../support/scratch.js";
import { CONCEPT_TABLES } from "./esco-sample.js";
import { run, zipOf } from "./reading.js";

const { path } = scratch();
const ZIP = await zipOf(CONCEPT_TABLES);
const OTHER_ZIP = await zipOf({ "readme.txt": "Moved" });

async function serve(answer: (response: ServerResponse, path: string) => unknown) {
  const requests: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    requests.push(url);
    answer(response, url);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { requests, server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/esco-v1.2.1.zip` };
}

describe("downloading ESCO", () => {
  it("spells the official address", () => {
    expect(escoUrl("de")).toBe(
      "https://ec.europa.eu/esco/download/ESCO%20dataset%20-%20v1.2.1%20-%20classification%20-%20de%20-%20csv.zip",
    );
  });

  it("follows a redirect, reuses a whole download and replaces a damaged one", async () => {
    const { url, requests } = await serve((response, path) =>
      path === "/real" ? response.end(ZIP) : response.writeHead(302, { location: "/real" }).end(),
    );
    let bytes = 0;
    const onBytes = (count: number) => {
      bytes += count;
    };
    const options = { folder: path("new/folder"), url, onBytes };
    const zip = await downloadEsco(options);
    expect(await downloadEsco(options)).toBe(zip);
    expect([requests.length, bytes]).toEqual([2, ZIP.length]);
    expect((await run(readEsco, [zip])).files).toMatchObject([{ version: "1.2.1" }]);

    writeFileSync(zip, ZIP.subarray(0, 100));
    expect(readFileSync(await downloadEsco(options))).toEqual(ZIP);
    expect(readdirSync(options.folder)).toHaveLength(1);
  });

  const started = (response: ServerResponse, length = ZIP.length) =>
    response.writeHead(200, { "content-length": length });

  it.each<[string, (response: ServerResponse) => unknown, string]>([
    ["404", (response) => response.writeHead(404).end("Not here"), "status 404"],
    ["a web page", (response) => response.end("<!doctype html><title>Sign in</title>"), "not a whole zip"],
    ["another zip", (response) => response.end(OTHER_ZIP), "not a whole zip of ESCO"],
    ["a short body", (response) => response.end(ZIP.subarray(0, 500)), "not a whole zip"],
    [
      "a dropped connection",
      (response) => started(response).write(ZIP.subarray(0, 500), () => response.destroy()),
      "closed",
    ],
    ["silence", () => {}, "nothing arrived for 0.5 s"],
    ["a stalled body", (response) => started(response).write(ZIP.subarray(0, 500)), "nothing arrived for 0.5 s"],
    ["a huge file", (response) => started(response, 1e9).write(ZIP), "over 256 MB"],
  ])("keeps nothing after %s, and says what to do", async (name, answer, reason) => {
    const { url } = await serve(answer);
    const stallMs = reason.startsWith("nothing") ? 500 : undefined;
    await expect(downloadEsco({ folder: path(name), url, stallMs })).rejects.toMatchObject({
      code: "download-failed",
      message: expect.stringMatching(new RegExp(`${reason}.*by hand.*--esco`)),
    });
    expect(readdirSync(path(name))).toEqual([]);
  });

  it("says so when the server hangs up at once", async () => {
    const { url } = await serve((response) => response.destroy());
    await expect(downloadEsco({ folder: path("down"), url })).rejects.toThrow(/could not be downloaded.*--esco/);
  });
});
