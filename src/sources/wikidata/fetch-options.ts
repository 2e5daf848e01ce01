import { z } from "zod";
import { ApexError } from "../../errors.js";
import { DROPPED_CLASSES } from "./dropped-classes.js";

/** An e-mail address or a URL, in the characters that may stand between a User-Agent's brackets. */
const CONTACT = /^(?=[!-'*-[\]-~]+$)(?:https?:\/\/.+|[^@]+@[^@]+)$/;
const url = z.url({ protocol: /^https?$/ });
const texts = z.array(z.string()).readonly();

/** The settings that a user may give. */
export const fetchSettingsSchema = z.object({
  /** The operator's own e-mail address or URL. Wikimedia counts requests by it, and writes to it before blocking. */
  contact: z
    .string("give your own e-mail address or URL")
    .trim()
    .regex(CONTACT, "give your own e-mail address or URL, in ASCII and without spaces or brackets"),
  sparqlUrl: url.default("https://query.wikidata.org/sparql"),
  apiUrl: url.default("https://www.wikidata.org/w/api.php"),
  /** Where replies are kept, so that a run resumes. Without it none are. */
  cacheFolder: z.string().optional(),
  /** Under a week, so that a weekly rebuild sees changes. */
  cacheMaxAgeHours: z.number().nonnegative().default(72),
  /** Queries, API calls and retries together. A cached reply counts too, so that it never changes the result. */
  maxRequests: z.int().positive().default(2000),
  /** How many of the items that point at one item are followed, the best known first. */
  maxFanIn: z.int().nonnegative().default(300),
  droppedClasses: texts.default(DROPPED_CLASSES),
  /** Wikimedia allows 200 to a client that gives a contact. */
  requestsPerMinute: z.number().positive().default(180),
  /** The first wait after a failure; later ones double. Wikimedia asks for 5 s or more. */
  retryWaitMs: z.number().nonnegative().default(5000),
  /** Longer than the query service's own 60 s, so that it is the one to give up. */
  timeoutMs: z.int().positive().default(90_000),
});

export type FetchSettings = z.output<typeof fetchSettingsSchema>;

export interface FetchProgress {
  readonly step: "seeds" | "names" | "neighbours" | "redirects" | "properties";
  readonly requests: number;
  readonly maxRequests: number;
  readonly items: number;
}

export interface FetchOptions extends z.input<typeof fetchSettingsSchema> {
  /** Items to start from, beside those that state an ESCO id. */
  readonly seedIds?: readonly string[];
  /** Labels and aliases to look up, the most valuable first. */
  readonly names?: readonly string[];
  readonly onProgress?: (progress: FetchProgress) => void;
}

export function fetchSettingsOf(options: FetchOptions): FetchSettings {
  const { data, error } = fetchSettingsSchema.safeParse(options);
  if (data) return data;
  const { path, message } = error.issues[0]!;
  throw new ApexError("invalid-config", `The Wikidata setting "${path.join(".")}" is wrong: ${message}.`);
}
