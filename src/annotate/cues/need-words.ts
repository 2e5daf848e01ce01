// Wordings that say how much an ad needs a thing, gathered from the training ads.
// pattern.ts explains the notation.
import type { Need } from "./labels.js";
import { anyOf, finder, opener } from "./pattern.js";

const ADVERB = anyOf(`\\w{2,12}ly, very, also, even, much, more, most, quite, always, all, both, well, still, at all
  of course`);
const BE = anyOf(
  "is, are, was, be, been, being, 's, 're, would be, will be, could be, can be, may be, might be, 'd be",
);
const NOT = anyOf(`not, never, no longer, by no means, in no way, neither, (is|are|do|does|wo|would)n't`);
const NOT_AT_ALL = `(${NOT}) (${ADVERB} )?`;
const NEEDED = anyOf(`required, req'd, needed, necessary, essential, mandatory, compulsory, obligatory, expected
  vital, crucial, critical, imperative, demanded, requested, a must( have)?, a necessity, asked (for|of), called for
  indispensable, assumed, an? (\\w+ )?(requirement|pre ?requisite|precondition|condition|criterion)`);
const GAIN = anyOf("plus(es)?, bonus, advantages?, assets?, merit, benefit");
const SIZE = anyOf(`${ADVERB}, big, huge, strong, great, real, definite, distinct, added, additional, major, clear
  nice, significant, considerable, massive, extra, welcome, valuable, important, serious, plus`);
const WELCOME = anyOf(`helpful, useful, beneficial, valued, valuable, appreciated, welcomed?, ideal, nice, great
  good, handy, wonderful, lovely, brilliant, perfect, prized, recommended, positive, favou?rable, favou?red
  meriting, meritorious, fantastic, awesome, better, optional, desired`);
const NO_IDIOM = anyOf(`less, fewer, more, later, matter, stranger, two, doubt, fear, one(?! (expects|will)), better
  limits?, shortage, room, place, task, job, day, \\d+`);
const DOES_NOT = anyOf("do not, don't, does not, doesn't, won't, will not");
const CONSIDERED = `(${ADVERB} ){0,2}(considered |seen |regarded |viewed )?(as |to be |of ){0,2}`;
const PRAISED = anyOf(`helpful, useful, beneficial, valued, appreciated, welcomed?, ideal, meriting, meritorious
  recommended, prized, valuable, nice(?= but), positive(?! \\w)`);
const GOOD_THING = anyOf(`${GAIN}, ${WELCOME}, advantageous, desirable, preferred, preferable`);
/** Only punctuation, or nothing, comes next. */
const LAST = "(?=\\s*([^\\w\\s]|$))";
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
    `${NOT} (be )?(only|just|merely|simply|limited|restricted|least|afraid|shy|mind|hesitate|everyone|your (average|typical))
    ${NOT} (compromise|give up|settle|stop|shy away|cut corners), (can't|cannot|can not)(?=.{1,60}\\bwithout\\b)
    (there('s| is| are) )?no ${NO_IDIOM}, no-(code|sql), no (code|sql)(?= (data|tool|platform)), (whether )?or not
    (as|if|when|where) (\\w+ )?(required|needed|necessary)
    (your|their|our|its|the|a|an) (preferred|desired|optional)(?! (candidate|qualification|skill|requirement|experience))
    preferred (suppliers?|vendors?|partners?|providers?), ideally (located|situated|placed|suited|based)
    (ensur\\w+|make sure|making sure) (that )?(there (is|are) )?no, (competitive|take|taking) advantage
    (that|who|what) (is|are|will be) (not )?(${ADVERB} )?(${WELCOME}|${NEEDED}|unnecessary)
    (you|they) (are|will be) (${ADVERB} )?${WELCOME}, (have|need) to worry`,
  ],
  ["stated", "back", `${NOT} (optional|negotiable), non negotiable`],
  [
    "negated",
    "ahead",
    `(it|this)('s| is)? ${NOT_AT_ALL}${NEEDED}( for you)? (to|that)
    (you|candidates|applicants)('re| are| will)? ${NOT_AT_ALL}(be )?(required|expected|asked|obliged) to
    ${NOT_AT_ALL}(be )?(required|expected|asked|obliged) to(?! (apply|start|join|begin|succeed|be considered|get started))
    ${DOES_NOT} (${ADVERB} )?(need|have to|require|expect|ask for|call for|demand|insist on)
    (role|job|position|post|work|duties) ${DOES_NOT} (involve|include|entail), need not(?! apply), needn't
    (there('s| is) )?no (need|call|requirement|expectation|obligation) (for|to|of|that)
    (nobody|no one) (expects|will (ask|expect)), (removed|dropped|waived?) the (requirement|need) (for|to|of)
    you (won't|will not)(?= (manage|supervise|do|write|handle|sell)\\b)
    ${NOT_AT_ALL}(looking for|seeking|asking for), ${NOT_AT_ALL}be (doing|responsible for|involved in)
    (can|could) (do|manage|get by) (\\w+ ){0,2}without, (don't|do not) (care|mind) (if|whether|about)
    (does not|doesn't) matter (if|whether), (requires?|needs?) no (\\w+ )?${KNOW_HOW}, never (ask for|require)
    (don't worry|do not worry|no worries|no problem|fine|ok|okay|even) if you('ve|'re)? (\\w+ )?(${NOT}|haven't|no|lack)
    neither(?! ${NEEDED})(?=.{1,80}\\bnor\\b.{1,80}\\b${NEEDED})
    (no|zero)(?= ((?!\\b(is|are|and an?)\\b).){0,100}\\b(${BE} )?(${ADVERB} )?(${NEEDED}|involved)\\b)
    (no|zero) (\\w+ )?${KNOW_HOW} (in|of|with), (don't|do not) look at
    (consider|welcome|open to|accept)\\w{0,3} (\\w+ ){0,3}(without|with no)`,
  ],
  [
    "negated",
    "back",
    `${NOT_AT_ALL}(be )?${NEEDED}( (n?or) ${NEEDED})?
    ${NOT} (important|relevant|involved|part of (the|this|your) (job|role|position|deal))
    ${NOT} something (we|you)('\\w\\w)?( \\w+){1,3}, unnecessary, (is|are) (${ADVERB} )?irrelevant
    (does|do) ?n(o|')t matter(?! (which|what|how)), (is|are) no (barrier|obstacle|problem|requirement|must)
    plays no (role|part), none (is )?${NEEDED}, ${NOT} a (deal ?breaker|barrier|problem)`,
  ],
  [
    "negated",
    "phrase",
    `(?<=^\\W{0,8})no, (?<=,\\s)not(?! (\\w+ing|\\w+ly|to|all|too|afraid)\\b), there('s| is| are| will be) no
    there (won't be|will not be|isn't|is not) any, (requires?|needs?|involves?) no
    (has|have|carries) no(?=.{1,40}(responsibilit|duties))
    this (is not|isn't) an?(?! \\w+ly\\b| typical| ordinary| normal)(?=.{1,40}\\b(role|job|position)\\b)`,
  ],
  [
    "preferred",
    "ahead",
    `ideally, preferably, preferrably, optionally, desirably, if possible
    (with )?(a )?(strong )?preference (for|in|to|(is |will be )?given to)
    (bonus|extra|plus|brownie) (points?|credit|marks) (for|if|with|when), (we|we'd|we would|client would) prefer
    (it|it's|it'd) (${BE} )?(also be )?${CONSIDERED}(an? )?(${SIZE} ){0,2}${GOOD_THING}(?=.{0,40}\\b(if|to(?! see)|that)\\b)
    (a )?(${SIZE} )?(${GAIN}|even better) if, (we'd|we would) (love|like) it if
    (great|nice|even better|perfect) if you, extra consideration, kudos (if|for)
    (we're|we are|we'd be|we would be|we'll be) (\\w+ )?(impressed|delighted|thrilled|excited|glad) (if|by)
    it (would |will )?(also )?helps? (if|to), (will|would|may) (be )?(give|given) (priority|preference) to
    (you|candidates) (may|might) also (have|bring|know), (should you|if you) also, (maybe|perhaps|may|might) even
    (you('ll| will| would) )?stand out (if|with|by), (although|though|while|whilst) ${NOT_AT_ALL}${NEEDED}`,
  ],
  [
    "preferred",
    "back",
    `${BE} ${CONSIDERED}(an? )?(${SIZE} ){0,3}(plus(es)?|bonus|advantages?|assets?|merits?)
    (an?|of) (${SIZE} ){0,3}(plus|advantage)
    (an?|of) (${SIZE} ){0,2}(bonus|asset|benefit)(?=\\s*([^\\w\\s]|$|but|for this|in this|to this))
    added (advantage|value|bonus)${LAST}
    (would|could|will) be (an?|of) (${SIZE} |particular )?(benefit|interest|value|help)
    (would|could|will|may) (${ADVERB} )?be ${CONSIDERED}${WELCOME}(?! (at|with|in (a|the|our)|to (join|apply)))
    (is|are|it's) ${CONSIDERED}${PRAISED}, (${WELCOME})(?=\\W{1,3}(but|though|although) not?\\b|\\W{0,2}\\s{12})
    (well|highly) (regarded|valued)${LAST}, (be|is|are) (well|highly) regarded
    (looked (on|upon)|viewed|regarded|considered) (favou?rably|positively)
    (would|will|could) (${ADVERB} )?help(?=\\s*([^\\w\\s]|$|too|but))
    (wouldn't|won't|would not|doesn't|never) hurts?, comes? in handy, in your favou?r, strengthens? your application
    (may|would) add value, (sets?|puts?|makes?) you (apart|ahead|stand out)
    (gives? you|is|have|has) (an|the) edge(?! \\w), a head start
    (be given|gets?|have|has|receives?) (\\w+ )?(preference|priority)${LAST}, increases? your chances, be preferred
    so much the better, that('s| is) (even better|great|a plus), even better${LAST}
    (has|gives?) (an? )?(added )?advantage, (icing|cherry) on (the cake|top)
    (?<!(and|be|\\w{2}ly|still|warm|,) )(helps|helpful|useful|beneficial|appreciated|welcome|recommended)(?=\\s*([.)]|$))
    (is|are) (especially|particularly) encouraged`,
  ],
  [
    "preferred",
    "either",
    `preferr?ed, preferr?able, desirable, desireable, advantageous, (an? )?(nice|good|great) to haves?, optional
    (is|are) (${ADVERB} )?desired, desired${LAST}
    (?<=^\\W{0,8})(bonus( points)?|plus|advantage|asset|useful)(?=\\s*(:|$))`,
  ],
  [
    "stated",
    "back",
    `${BE} (${ADVERB} )?${NEEDED}(?! to), (is|are) (key|important), as a minimum, a must
    (required|essential|mandatory)(?=\\s*([^\\w\\s:]|$|and|with))`,
  ],
  [
    "stated",
    "ahead",
    `must, (we|role|job|position) requires?, you('ll| will)? need, (required|essential|mandatory)(?=\\s*:)`,
  ],
];

/** In a sentence that turns applicants away, a negation names what they must have. */
export const TURNING_AWAY = finder(`(not|cannot|can't|won't) be (considered|accepted|shortlisted|eligible)
  need not apply, (do not|don't) (apply|submit), ${NOT} (for you|the (right )?(job|role))
  be (rejected|disqualified), (cannot|can't|unable to|not|don't) (consider|accept)`);

/** Replies that wave away the question before them: "Do I need a car? Not at all." */
export const WAVING_AWAY = opener(`no${LAST}, no need, not (at all|necessarily), nope`);

/** Replies that do so only where the question is about a lack: "Never used it? No problem." */
export const REASSURING = opener(`no (problem|worries|matter), not (a problem|to worry), (don't|do not) worry
  (that's|that is|it's) (ok|okay|fine), we('ll| will| can) (teach|train|show)`);

export const LACK = finder(`no, not, never, nothing, new to, lack(ing)?, without
  (do|does|is|are|wo|have|could|would)n't`);

/** Beside a cue for "preferred", this only repeats it: "desirable, but not essential". */
export const CONCESSION = finder(
  `(but|though|although|and|if|while|whilst) (it's |it is |is |are )?(${NOT_AT_ALL}(${NEEDED}|necessarily|a deal ?breaker)|no must)`,
  "gi",
);

/** After a cue, these extend it to what follows: "X is a plus, as is Y". */
export const ECHO = opener(`as (is|are|would|will|well as), and (so|neither) (is|are|would|will), nor (is|are)
  (and )?the same goes for`);

/** Where the noun phrase after a bare "no" ends. */
export const PHRASE_END = finder(
  "and(?! no), with, without, your, our, the, will, to, for, when, in, on, at, from, that, is, are, means, \\b(?=[,:])",
);

/** Where what is not needed ends, and its purpose starts: "no degree to work as a nurse". */
export const NEGATION_END = finder(`(?<!(exposure|access|ability|related|prior|up|business) )to
  (?<!(such|experience|worked|background) )as an?, before, for (this|the|our), ${NEEDED}(?! (in|with))`);

/** A sentence with none of these, such as a bare item of a list, cannot be calling anything a plus. */
export const JUDGING = finder("is, are, would, will, could, if");
