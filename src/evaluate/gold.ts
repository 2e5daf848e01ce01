import { z } from "zod";
import { NEEDS, type Need, SECTIONS, type Section } from "../annotate/cues/labels.js";
import { ApexError } from "../errors.js";
import { KINDS, type Kind } from "../graph/profile.js";
import { nameOf, readBytes } from "../sources/bytes.js";
import { faultAt } from "../sources/decode-text.js";
import { plainId } from "../sources/ids.js";
import { readJsonLines } from "../sources/json-lines.js";
import { offsetConverter } from "../text/offsets.js";
import type { Span } from "../text/span.js";

export interface GoldMention extends Span {
  readonly text: string;
  readonly kind: Kind | null;
  readonly need: Need;
  readonly section: Section | null;
  /** How sure the labelling is. */
  readonly confidence: number;
  /** The right id by graph. A graph that has none is absent. */
  readonly links: Readonly<Record<string, string>>;
  readonly broader: boolean;
}

/** A labelled ad, with offsets in UTF-16 units. */
export interface GoldAd {
  readonly id: string;
  readonly text: string;
  readonly format?: "text" | "html";
  readonly mentions: readonly GoldMention[];
  readonly sentences?: readonly (Span & { readonly section?: Section | null })[];
}

const span = { start: z.int().min(0), end: z.int().min(0) };
const mention = z.looseObject({
  ...span,
  text: z.string().nullish(),
  name: z.unknown().optional(),
  kind: z.enum(KINDS).nullish(),
  need: z.enum(NEEDS).nullish(),
  confidence: z.number().min(0).max(1).nullish(),
  escoMatch: z.string().nullish(),
});
const ad = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  text: z.string(),
  format: z.enum(["text", "html"]).nullish(),
  sentences: z.array(z.object({ ...span, section: z.enum(SECTIONS).nullish() })).nullish(),
  mentions: z.array(mention),
});

/** Reads labelled ads. Their offsets count code points, and a mention's other fields name a graph and give its id. */
export async function readGold(path: string): Promise<GoldAd[]> {
  const ads: GoldAd[] = [];
  for await (const { line, value, fault } of readJsonLines(readBytes(path))) {
    const refuse = (message: string) => faultAt(nameOf(path), line, message);
    if (fault) throw refuse(fault);
    const { data, error } = ad.safeParse(value);
    if (error)
      throw refuse(`it is no labelled ad (${z.core.toDotPath(error.issues[0]!.path)}: ${error.issues[0]!.message}).`);
    const { toUtf16 } = offsetConverter(data.text, "codepoints");
    const mentions = data.mentions.map(({ start, end, text, name, kind, need, confidence, escoMatch, ...others }) => {
      const [from, to] = [toUtf16(start), toUtf16(end)];
      const words = from === undefined || to === undefined ? "" : data.text.slice(from, to);
      if (!words || words !== (text ?? words))
        throw refuse(`the mention at ${start} to ${end} is not at that place. Count code points.`);
      const links = Object.entries(others).flatMap(([kg, id]) =>
        typeof id === "string" && id ? [[kg, plainId(id)]] : [],
      );
      return {
        ...{
          start: from!,
          end: to!,
          text: words,
          kind: kind ?? null,
          need: need ?? "stated",
          confidence: confidence ?? 1,
        },
        section: data.sentences?.find((sentence) => sentence.start <= start && start < sentence.end)?.section ?? null,
        links: Object.fromEntries(links),
        broader: escoMatch === "broader",
      };
    });
    const within = (offset: number) => toUtf16(offset) ?? data.text.length;
    const sentences = data.sentences?.map((one) => ({ ...one, start: within(one.start), end: within(one.end) }));
    ads.push({ id: String(data.id ?? line), text: data.text, format: data.format ?? undefined, mentions, sentences });
  }
  if (ads.length === 0) throw new ApexError("invalid-file", `${nameOf(path)}: it holds no labelled ads.`);
  return ads;
}
