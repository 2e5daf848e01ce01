// Words that mark the edges of clauses and list items, gathered from the training ads.
// pattern.ts explains the notation.
import { anyOf, opener, wordSet } from "./pattern.js";

/** Words that end a clause. */
export const CLAUSE_WORDS = anyOf(`but(?! (also|not limited|(is|are) not limited)), however, although, though
  whereas, whilst, while(?! \\w+ing), because, if not, (?<!and )so(?! (on|that|forth|much)), as long as
  (as|and|since|where) (we|you|our|it|this|there|full training|training)(?! is (required|needed|essential))`);

/** Words that start another demand, whether after a comma or, with a capital, after a line break that was lost. */
export const DEMAND_OPENERS = `Experience, Experienced, Knowledge, Ability, Able, Familiarity, Familiar
  Understanding, Exposure, Proficiency, Proficient, Fluency, Fluent, Excellent, Strong, Good, Solid, Proven
  Previous, Prior, Demonstrated, Must, Significant, Extensive, Expert, Practical, Deep, Sound, Effective, Great
  Outstanding, Very, Highly, Work experience, Background, Qualified, Certified, Educated, Ideally, Preferably
  Preferred, Desirable, Competent, Comfortable, Should, Minimum, At least, Having, Have, Any, Willingness, Basic
  Working, Worked, Bachelor's, Master's, Degree, Expertise, Certification, Hands on, Relevant, Additional, You, We`;

/** Nouns that end an item of a list, so that a capital after them starts the next. */
export const ITEM_ENDS = anyOf(`skills?, experience, knowledge, fields?, abilit(y|ies), environments?, literacy
  level, equivalent, industry, sectors?, systems, tools, projects, team, disciplines?, role, position, Requirements?
  plus, advantage, etc\\.?`);

/** A clause that starts so states something of its own, which a later "is a plus" does not take back. */
export const STATEMENT = opener(`you, we, must, fluent, fluency, native, excellent, strong, solid, proven, very good
  minimum, min, at least, (\\d+|two|three|four|five)\\W{0,3}(\\d+ )?years?, proficien(t|cy)`);

/** A cue with only these words in its reach speaks of something named before. */
export const HOLLOW_WORDS =
  wordSet(`it its this that these those they them one any either both s d ll t is are be would will could a an the
    not you we do to have know need with of in for here there already yet all at role job position also very highly
    strongly certainly definitely considered much really still course and though yourself front up but although
    however so as while whilst how able had`);

/** After "and", these start a demand that "ideally" does not cover. */
export const FIRM_DEMAND = opener("(an? )?(should|will|at least|excellent|strong|very good|proven|fluent|be|have|are)");

/** No item of a list ends in one of these. */
export const LINKING_WORDS = anyOf(`and, or, an?, the, of, in, with, as, on, for, to, at, by, from, within, like
  using, including, other, modern, preferably, ideally, especially, our, your, is, are, be, have, both, any, some
  relevant, related, recogni[sz]ed`);
