import { type EntityKind, KINDS } from "../graph/profile.js";

const OTHER_WORDS: Readonly<Record<string, EntityKind>> = {
  group: "group",
  job: "occupation",
  competence: "skill",
  "skill/competence": "skill",
};

/** The kind that a word such as "Skill" or "tools" stands for. */
export function kindNamed(word: string): EntityKind | undefined {
  const singular = word.trim().toLowerCase().replace(/s$/, "");
  return (
    KINDS.find((kind) => kind === singular) ??
    (Object.hasOwn(OTHER_WORDS, singular) ? OTHER_WORDS[singular] : undefined)
  );
}
