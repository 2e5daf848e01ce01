import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type OutgoingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { Store } from "oxigraph";
import { readBytes } from "../../src/sources/bytes.js";

interface Term {
  readonly language: string;
  readonly value: string;
}

interface Statement {
  readonly rank?: string;
  readonly mainsnak: { readonly datavalue?: { readonly value: unknown } };
}

/** An entity as a line of the JSON dump has it. */
export interface DumpEntity {
  readonly id: string;
  readonly labels?: Readonly<Record<string, unknown>>;
  readonly aliases?: Readonly<Record<string, unknown>>;
  readonly claims?: Readonly<Record<string, readonly Statement[]>>;
  readonly sitelinks?: object;
}

export interface SeenRequest {
  readonly service: "sparql" | "api";
  /** From the URL or the form. */
  readonly parameters: URLSearchParams;
  readonly headers: IncomingHttpHeaders;
  readonly atMs: number;
}

export interface Reply {
  readonly status?: number;
  readonly headers?: OutgoingHttpHeaders;
  readonly body: string;
  /** After the body, break the connection, or leave it open for ever. */
  readonly ending?: "broken" | "never";
}

export interface WikidataServerOptions {
  /** Merged ids, and the items that they now stand for. */
  readonly redirects?: Readonly<Record<string, string>>;
  /** Ids that fail a whole call with `no-such-entity`. Other unknown ids are reported as missing. */
  readonly badIds?: readonly string[];
}

const MAX_IDS = 50;
const ENTITY = "http://www.wikidata.org/entity/";

/** The entities of a dump file, whole. */
export async function* dumpEntities(path: string): AsyncGenerator<DumpEntity> {
  for await (const line of createInterface({ input: Readable.from(readBytes(path), { highWaterMark: 1 }) })) {
    if (line.startsWith("{")) yield JSON.parse(line.replace(/,$/, ""));
  }
}

/** Wikidata on loopback: SPARQL by Oxigraph, and a mock of `wbgetentities` over the same entities. */
export async function startWikidataServer(
  entities: Iterable<DumpEntity> | AsyncIterable<DumpEntity>,
  options: WikidataServerOptions = {},
) {
  const { redirects = {}, badIds = [] } = options;
  const byId = new Map<string, string>();
  const triples: string[] = [];
  for await (const entity of entities) {
    byId.set(entity.id, JSON.stringify(entity));
    triples.push(triplesOf(entity));
  }
  for (const [from, to] of Object.entries(redirects)) {
    triples.push(`<${ENTITY}${from}> <http://www.w3.org/2002/07/owl#sameAs> <${ENTITY}${to}> .\n`);
  }
  const store = new Store();
  // As one string, because Oxigraph loads many small ones several times more slowly.
  store.load(triples.splice(0).join(""), { format: "application/n-triples", no_transaction: true });

  function answerQuery(parameters: URLSearchParams): Reply {
    try {
      const results_format = "application/sparql-results+json";
      return { body: store.query(parameters.get("query") ?? "", { results_format }) as string };
    } catch (error) {
      return { status: 400, body: String(error) };
    }
  }

  function answerCall(parameters: URLSearchParams): object {
    const [ids = [], props = [], languages = []] = ["ids", "props", "languages"].map((name) =>
      parameters.get(name)?.split("|"),
    );
    if (parameters.get("action") !== "wbgetentities") return { error: { code: "badvalue" } };
    if (ids.length > MAX_IDS) return { error: { code: "toomanyvalues" } };
    const bad = ids.find((id) => badIds.includes(id) || !/^[QP][1-9]\d*$/.test(id));
    if (bad !== undefined) return { error: { code: "no-such-entity", id: bad } };
    const answerFor = (from: string) => {
      const to = redirects[from] ?? from;
      const stored = byId.get(to);
      if (!stored) return { id: from, missing: "" };
      const entity = pick(JSON.parse(stored), ["type", "id", ...props]);
      for (const terms of ["labels", "descriptions", "aliases"]) entity[terms] &&= pick(entity[terms], languages);
      return { ...(to !== from && { redirects: { from, to } }), ...entity };
    };
    return { entities: Object.fromEntries(ids.map((id) => [id, answerFor(id)])), success: 1 };
  }

  function answer({ service, parameters, headers }: SeenRequest): Reply {
    if (!/\(.+\)/.test(headers["user-agent"] ?? "")) return { status: 403, body: "Give a contact in the User-Agent." };
    return service === "sparql" ? answerQuery(parameters) : { body: JSON.stringify(answerCall(parameters)) };
  }

  const server = createServer(async (incoming, outgoing) => {
    const url = new URL(incoming.url!, "http://localhost");
    const request: SeenRequest = {
      service: url.pathname === "/sparql" ? "sparql" : "api",
      parameters: incoming.method === "POST" ? new URLSearchParams(await text(incoming)) : url.searchParams,
      headers: incoming.headers,
      atMs: performance.now(),
    };
    wikidata.requests.push(request);
    const reply = (await wikidata.intercept?.(request, () => answer(request))) ?? answer(request);
    outgoing.writeHead(reply.status ?? 200, reply.headers);
    if (reply.ending) outgoing.write(reply.body, () => reply.ending === "broken" && outgoing.destroy());
    else outgoing.end(reply.body);
  });
  // A slow query blocks this thread, after which an idle timer would close a connection that is about to be used.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const wikidata = {
    /** Options for `fetchWikidata` that point it here and take away its waits. */
    settings: {
      contact: "operator@example.org",
      sparqlUrl: `${origin}/sparql`,
      apiUrl: `${origin}/w/api.php`,
      requestsPerMinute: 1e9,
      retryWaitMs: 0,
    },
    requests: [] as SeenRequest[],
    /** Set it to stage a failure. Where it returns nothing, the usual reply is sent. */
    intercept: undefined as
      | ((request: SeenRequest, usual: () => Reply) => Reply | undefined | Promise<Reply | undefined>)
      | undefined,
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
  return wikidata;
}

export type WikidataServer = Awaited<ReturnType<typeof startWikidataServer>>;

function pick(object: object, keys: readonly string[]): Record<string, object> {
  return Object.fromEntries(Object.entries(object).filter(([key]) => keys.includes(key)));
}

/** The query service's view: names, the number of sitelinks, and the statements of the best rank. */
function triplesOf({ id, labels = {}, aliases = {}, claims = {}, sitelinks = {} }: DumpEntity): string {
  const lines: string[] = [];
  const add = (predicate: string, object: string) => lines.push(`<${ENTITY}${id}> <${predicate}> ${object} .\n`);
  const addTerms = (predicate: string, terms: object) => {
    for (const { value, language } of Object.values(terms).flat() as Term[]) {
      add(predicate, `${JSON.stringify(value)}@${language}`);
    }
  };
  addTerms("http://www.w3.org/2000/01/rdf-schema#label", labels);
  addTerms("http://www.w3.org/2004/02/skos/core#altLabel", aliases);
  const count = Object.keys(sitelinks).length;
  add("http://wikiba.se/ontology#sitelinks", `"${count}"^^<http://www.w3.org/2001/XMLSchema#integer>`);
  for (const [property, statements] of Object.entries(claims)) {
    const best = statements.some(({ rank }) => rank === "preferred") ? "preferred" : "normal";
    const predicate = `http://www.wikidata.org/prop/direct/${property}`;
    for (const { rank = "normal", mainsnak } of statements) {
      const value = mainsnak.datavalue?.value as string | { id?: string } | undefined;
      if (rank !== best) continue;
      if (typeof value === "string") add(predicate, JSON.stringify(value));
      else if (value?.id) add(predicate, `<${ENTITY}${value.id}>`);
    }
  }
  return lines.join("");
}
