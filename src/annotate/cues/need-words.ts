// Wordings that say how much an ad needs a thing, gathered from the training ads. pattern.ts explains the notation.
import type { Need } from "./labels.js";
import { anyOf, finder, opener, wordSet } from "./pattern.js";

const ADVERB = anyOf(
  `\\w{2,12}ly, very, also, even, much, more, most, quite, always, all, both, well, still, at all, of course`,
);
const BE = anyOf(
  "is, are, was, be, been, being, 's, 're, would be, will be, could be, can be, may be, might be, 'd be",
);
const NOT = anyOf(`not, never, no longer, by no means, in no way, neither, (is|are|do|does|wo|would)n't`);
const DO_NOT = `(${NOT}) (${ADVERB} )?`;
const NEEDED = anyOf(`required, req'd, needed, necessary, essential, mandatory, compulsory, obligatory, expected, vital
  crucial, critical, imperative, demanded, requested, a must( have)?, a necessity, asked (for|of), called for
  an? (\\w+ )?(requirement|pre ?requisite|precondition|condition|criterion)`);
const GAIN = anyOf("plus(es)?, bonus, advantages?, assets?, merit, benefit");
const SIZE = anyOf(`${ADVERB}, big, huge, strong, great, real, definite, distinct, added, additional, major, clear, nice
  significant, considerable, massive, extra, welcome, valuable, important, serious, plus, competitive`);
const WELCOME = anyOf(`helpful, useful, beneficial, valued, valuable, appreciated, welcomed?, ideal, nice, great, good
  handy, positive, favou?rable, favou?red, meriting, meritorious, fantastic, awesome, better, optional, desired`);
const KNOW_HOW = anyOf("experience, knowledge, background, skills?, exposure, familiarity, understanding");

/**
 * Where a cue reaches within its clause: `back` to what precedes it, `ahead` to what follows, `either` to whichever
 * its place suggests, `phrase` to the noun phrase that follows, and `nowhere` for a look-alike that hides a cue.
 */
export type Reach = "back" | "ahead" | "either" | "phrase" | "nowhere";

/** Of cues that start at the same place, the first here wins. */
export const CUES: readonly (readonly [Need, Reach, string])[] = [
  [
    "stated",
    "nowhere",
    `not (only|just|merely|simply|limited|restricted|least), no (less|fewer|more|later|matter|stranger|two|doubt|fear)
    no (better|limits?|shortage|room|place|task|job|day|code|sql|\\d+), (whether )?or not, (as|if|when|where) (\\w+ )?(required|needed|necessary)
    (your|their|our|its|the|a|an) (preferred|desired|optional)(?! (candidate|qualification|skill|requirement|experience))
    preferred (suppliers?|vendors?|partners?|providers?), ideally (located|situated|placed|suited|based)`,
  ],
  ["stated", "back", `${NOT} (optional|negotiable), non negotiable`],
  [
    "negated",
    "ahead",
    `(it|this)('s| is)? ${DO_NOT}${NEEDED}( for you)? (to|that), (you|candidates|applicants)('re| are| will)? ${DO_NOT}(be )?(required|expected|asked|obliged) to
    ${DO_NOT}(be )?(required|expected|asked|obliged) to(?! (apply|start|join|begin|succeed|be considered|get started))
    (do not|don't|does not|doesn't|won't|will not|never) (${ADVERB} )?(need|have to|require|expect|ask for|demand|insist on|involve|include|entail)
    need not(?! apply), needn't, no (need|call|requirement|expectation|obligation) (for|to|of|that), nobody expects, no one expects
    ${DO_NOT}(looking for|seeking|asking for), ${DO_NOT}be (doing|responsible for|involved in), (can|could) (do|manage|get by) (\\w+ ){0,2}without
    (don't|do not) (care|mind) (if|whether|about), (does not|doesn't) matter (if|whether), (requires?|needs?|involves?) no
    (don't worry|do not worry|no worries|no problem|fine|ok|okay|even) if you('ve|'re)? (\\w+ )?(${NOT}|haven't|no|lack)
    neither(?! ${NEEDED})(?=.{1,80}\\bnor\\b.{1,80}\\b${NEEDED})
    (no|zero)(?= .{0,100}\\b(${NEEDED}|involved)\\b), (no|zero) (\\w+ )?${KNOW_HOW} (in|of|with)
    (consider|welcome|open to|accept)\\w{0,3} (\\w+ ){0,3}(without|with no)`,
  ],
  [
    "negated",
    "back",
    `${DO_NOT}(be )?${NEEDED}( (n?or) ${NEEDED})?, ${NOT} (important|relevant|part of (the|this|your) (job|role|position))
    ${NOT} something (we|you)('\\w\\w)?( \\w+){1,3}, unnecessary, (is|are) (${ADVERB} )?irrelevant, (does|do) ?n(o|')t matter
    (is|are) no (barrier|obstacle|problem|requirement|must), plays no (role|part), none (is )?${NEEDED}
    ${NOT} a (deal ?breaker|barrier|problem)`,
  ],
  [
    "negated",
    "phrase",
    `(?<=^\\W{0,8})no, there('s| is| are| will be) no, (has|have|carries) no(?=.{1,40}responsibilit), this (is not|isn't) an?(?=.{1,40}\\b(role|job|position)\\b)`,
  ],
  [
    "preferred",
    "ahead",
    `ideally, preferably, preferrably, optionally, desirably, if possible, (with )?(a )?(strong )?preference (for|in|to|(is |will be )?given to)
    (bonus|extra|plus|brownie) (points?|credit|marks) (for|if|with|when), (we|we'd|we would|client would) prefer
    (it|it's|it'd) (${BE} )?(${ADVERB} )?(${BE} )?(considered |seen as |of )?(an? )?(${SIZE} ){0,2}(${GAIN}|${WELCOME}|advantageous|desirable|preferred|preferable)(?=.{0,40}\\b(if|to|that)\\b)
    (a )?(${SIZE} )?(${GAIN}|even better) if, (we'd|we would) (love|like) it if, it (would |will )?(also )?helps? (if|to)
    (will|would|may) (be )?(give|given) (priority|preference) to, (you|candidates) (may|might) also (have|bring|know)
    (should you|if you) also, stand out (if|with|by), (although|though|while|whilst) ${DO_NOT}${NEEDED}`,
  ],
  [
    "preferred",
    "back",
    `${BE} (${ADVERB} ){0,2}(considered |seen |regarded |viewed )?(as |to be )?(of )?(an? )?(${SIZE} ){0,3}(plus(es)?|bonus|advantages?|assets?|merit)
    (an?|of) (${SIZE} ){0,3}(plus|advantage), (an?|of) (${SIZE} ){0,2}(bonus|asset|benefit)(?=\\s*([^\\w\\s]|$|but|for this|in this|to this))
    added (advantage|value|bonus)(?=\\s*([^\\w\\s]|$)), (would|could|will) be (an?|of) (${SIZE} |particular )?(benefit|interest|value|help)
    (would|could|will|may) (${ADVERB} )?be (${ADVERB} ){0,2}(considered |seen as )?${WELCOME}(?! (at|with|in (a|the|our)|to (join|apply)))
    (is|are|it's) (${ADVERB} ){0,2}(considered |seen as )?(helpful|useful|beneficial|valued|appreciated|welcomed?|ideal|meriting|nice(?= but)|positive(?! \\w))
    (${WELCOME})(?=\\W{1,3}(but|though|although) not), (well|highly) (regarded|valued)(?=\\s*([^\\w\\s]|$)), (be|is|are) (well|highly) regarded
    (looked (on|upon)|viewed|regarded|considered) (favou?rably|positively), (would|will|could) (${ADVERB} )?help(?=\\s*([^\\w\\s]|$|too|but))
    (wouldn't|won't|would not|doesn't|never) hurts?, comes? in handy, in your favou?r, strengthens? your application, (may|would) add value
    (sets?|puts?|makes?) you (apart|ahead|stand out), gives? you (an|the) edge, (icing|cherry) on (the cake|top), (helps|helpful|useful|beneficial)(?=\\s*([.)]|$))`,
  ],
  [
    "preferred",
    "either",
    `preferr?ed, preferr?able, desirable, desireable, advantageous, (nice|good|great) to haves?, optional
    (is|are) (${ADVERB} )?desired, desired(?=\\s*([^\\w\\s]|$)), (?<=^\\W{0,8})(bonus( points)?|plus|advantage|asset|useful)(?=\\s*(:|$))`,
  ],
  [
    "stated",
    "back",
    `${BE} (${ADVERB} )?${NEEDED}(?! to), (is|are) key, a must, (required|essential|mandatory)(?=\\s*([^\\w\\s:]|$|and|with))`,
  ],
  [
    "stated",
    "ahead",
    `must, (we|role|job|position) requires?, you('ll| will)? need, (required|essential|mandatory)(?=\\s*:)`,
  ],
];

/** In a sentence that turns applicants away, a negation names what they must have. */
export const TURNING_AWAY =
  finder(`(not|cannot|can't|won't) be (considered|accepted|shortlisted|eligible), need not apply
  (do not|don't) apply, ${NOT} (for you|the (right )?(job|role)), be (rejected|disqualified), (cannot|can't|unable to|not|don't) (consider|accept)`);

/** Replies that wave away the question before them: "Never used it? No problem." */
export const WAVING_AWAY =
  opener(`no(?=\\s*([^\\w\\s]|$)), no (problem|worries|need|matter), not (at all|a problem|necessarily|to worry), nope
  (don't|do not) worry, (that's|that is|it's) (ok|okay|fine), we('ll| will| can) (teach|train|show)`);

/** Words that end a clause. */
export const CLAUSE_WORDS =
  anyOf(`but(?! (also|not limited|(is|are) not limited)), however, although, though, whereas, whilst
  while(?! \\w+ing), because, so(?! (on|that|forth)), as long as, (as|and|since) (we|you|our|it|this|there|full training|training)(?! ${BE} ${NEEDED})`);

/** Words that start another demand, whether after a comma or, with a capital, after a line break that was lost. */
export const DEMAND_OPENERS = `Experience, Experienced, Knowledge, Ability, Able, Familiarity, Familiar, Understanding, Exposure
  Proficiency, Proficient, Fluency, Fluent, Excellent, Strong, Good, Solid, Proven, Previous, Prior, Demonstrated, Must
  Minimum, At least, Having, Have, Any, Willingness, Basic, Working knowledge, Hands on, Relevant, Additional, You, We, The, An?`;

/** A clause that starts so states something of its own, which a later "is a plus" does not take back. */
export const STATEMENT =
  opener(`you, we, must, fluent, fluency, native, excellent, strong, solid, proven, very good, minimum, min
  at least, (\\d+|two|three|four|five)\\W{0,3}(\\d+ )?years?, proficien(t|cy)`);

/** A cue with only these words in its reach speaks of something named before. */
export const HOLLOW_WORDS =
  wordSet(`it its this that these those they them one any either both s d ll t is are be would will
  could a an the not you we do to have know need with of in for here there already yet all at role job position also
  very highly strongly certainly definitely considered much really still course and though yourself front up`);
