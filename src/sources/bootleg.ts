import { z } from "zod";
import { distinctNames, KINDS, MATCH_TYPES, type Name, PREFERRED_WEIGHT, type Profile } from "../graph/profile.js";
import { isWanted, primaryLanguage, tidy } from "./concepts.js";
import { type Bytes, faultAt } from "./decode-text.js";
import { plainId } from "./ids.js";
import { readJsonLines } from "./json-lines.js";
import type { Source, SourceContext } from "./source.js";

/** The type system under which a profile's types are written. */
const TYPE_SYSTEM = "apex";

/** Bootleg's own fields, then ours. Its loader (bootleg/symbols/entity_profile.py) passes over keys that it does not know. */
const LINE = z
  .object({
    entity_id: z.string().min(1),
    mentions: z.array(z.tuple([z.string(), z.number()])),
    title: z.string().nullish(),
    description: z.string().nullish(),
    types: z.record(z.string(), z.array(z.string())).nullish(),
    relations: z.array(z.object({ relation: z.string(), object: z.string() })).nullish(),
    /** The language of each mention, in their order. */
    languages: z.array(z.string().nullable()).nullish(),
    kind: z.enum([...KINDS, "group"]).nullish(),
    isco: z.string().nullish(),
    popularity: z.number().nonnegative().nullish(),
    matches: z.array(z.object({ object: z.string(), match: z.enum(MATCH_TYPES) })).nullish(),
  })
  .refine(({ mentions, languages }) => !languages || languages.length === mentions.length, {
    path: ["languages"],
    error: "it needs one item for each mention",
  });

export type BootlegProfile = z.infer<typeof LINE>;

/** A profile as one line of Bootleg's format, which `readBootleg` turns back into the same profile. */
export function toBootleg(profile: Profile): BootlegProfile {
  const { id, label, description, kind, isco, popularity, types, mentions, relations, matches } = profile;
  return {
    entity_id: id,
    mentions: mentions.map(({ text, weight }) => [text, weight]),
    title: label,
    description,
    types: { [TYPE_SYSTEM]: [...types] },
    relations: relations.map(({ relation, object }) => ({ relation, object })),
    languages: mentions.some(({ language }) => language) ? mentions.map(({ language }) => language ?? null) : undefined,
    kind: kind ?? undefined,
    isco,
    popularity,
    matches: matches.length > 0 ? matches.map(({ object, match }) => ({ object, match })) : undefined,
  };
}

/** Streams a file of Bootleg profiles. `seen` holds the ids that the graph has so far, and gains this file's. */
export async function* readBootleg(bytes: Bytes, name: string, seen: Set<string>, context: SourceContext): Source {
  for await (const { line, value, fault } of readJsonLines(bytes)) {
    if (fault) throw faultAt(name, line, fault);
    const { data, error } = LINE.safeParse(value);
    if (!data) {
      const { path, message } = error.issues[0]!;
      const remedy = 'Each line is a profile such as {"entity_id": "a1", "mentions": [["a name", 1]]}.';
      throw faultAt(
        name,
        line,
        `${path.length > 0 ? `"${path.join(".")}"` : "the value"} is wrong (${message}). ${remedy}`,
      );
    }
    const id = data.entity_id;
    if (seen.has(id)) throw faultAt(name, line, `the id ${JSON.stringify(id)} was used before. Give each entity once.`);
    seen.add(id);
    const profile = toProfile(data, context);
    if (profile) yield profile;
    else context.onNote?.("concept without a name skipped", id);
  }
}

function toProfile(line: BootlegProfile, context: SourceContext): Profile | undefined {
  const stated = line.mentions.map(([text, weight], index): Name => {
    const language = primaryLanguage(line.languages?.[index]?.toLowerCase() ?? "");
    return { text: tidy(text), weight, ...(language ? { language } : {}) };
  });
  const title = tidy(line.title ?? "");
  if (title && !stated.some(({ text }) => text === title)) stated.unshift({ text: title, weight: PREFERRED_WEIGHT });
  const mentions = distinctNames(stated.filter(({ language = "" }) => isWanted(language, context)));
  const label = mentions.find(({ text }) => text === title) ?? mentions.toSorted((a, b) => b.weight - a.weight)[0];
  return (
    label && {
      id: line.entity_id,
      label: label.text,
      description: tidy(line.description ?? ""),
      kind: line.kind ?? null,
      ...(line.isco ? { isco: line.isco } : {}),
      ...(typeof line.popularity === "number" ? { popularity: line.popularity } : {}),
      types: [...new Set(Object.values(line.types ?? {}).flat())],
      mentions,
      relations: line.relations ?? [],
      matches: (line.matches ?? []).map(({ object, match }) => ({ object: plainId(object), match })),
    }
  );
}
