// Wordings that give a section away, gathered from the training ads.
// pattern.ts explains the notation.
import type { Section } from "./labels.js";
import { anyOf, exactly, finder, opener, wordSet } from "./pattern.js";

/** A heading may be any run of these nouns and of HEADING_FILLERS. The first section with a noun in it wins. */
export const HEADING_NOUNS: readonly (readonly [Section, ReadonlySet<string>])[] = [
  [
    "duties",
    wordSet(`responsibilities responsibility duties duty tasks accountabilities functions objectives deliverables
      activities`),
  ],
  [
    "requirements",
    wordSet(`requirements requirement qualifications qualification skills skill skillset competencies competences
      competency abilities experience experiences knowledge education criteria prerequisites qualities attributes
      expertise essentials eligibility certifications expectations`),
  ],
  ["benefits", wordSet("benefits benefit perks compensation remuneration rewards package offer salary pay")],
];

export const HEADING_FILLERS = wordSet(`a the our your and or of for job role position key main major primary core
  general specific basic minimum additional other further essential required mandatory necessary technical tech
  personal professional educational academic work working relevant soft hard special employee employment company
  staff total roles candidate daily typical principal detailed include includes including are summary list fringe
  needed to have highly`);

/** Beside a heading's nouns, these say that what follows is optional. */
export const OPTIONAL_WORDS = wordSet(
  "preferred preferable desirable desired optional bonus advantageous beneficial helpful nice",
);

export const MINOR_HEADING = exactly(
  "(technical |soft |work |professional )?(education|experience|skills|knowledge|certifications)",
);

/** Headings that are phrases. They are matched in lower case, without punctuation. */
export const HEADING_PHRASES: readonly (readonly [Section, RegExp])[] = [
  [
    "benefits",
    exactly(`(what|here's what) (do |can |will )?we('ll)? (can |will )?(offer|provide|give)( \\w+){0,3}
      (in return )?we (can |also |will )?(offer|provide|give|propose)( you)?( in return)?, (what's )?on offer
      what's in it( for (you|me))?, what is in it for (you|me), in return, the (good stuff|deal)
      (what )?(do |will )?(you|i)('ll)? (will )?(get|receive)( \\w+){0,2}
      what you('ll)? (can |will )?(enjoy|count on), what (can you|you can) expect( from us)?
      why (you should )?(join|work (for|with|at|here)|choose)( \\w+){0,2}
      why you'll (love|like|stay|enjoy)( \\w+){0,3}, why us, (salary|pay) (range|and \\w+( \\w+)?)
      (\\w+ ){1,2}and (benefits|perks), (benefits|perks) (and|of|at|for|we)( \\w+){1,3}, (our )?advantages`),
  ],
  [
    "requirements",
    exactly(`about you, who (you are|are you), (this is |are )?you, you (have|bring|are|should|must)( have| be)?
      you('ll)? (will )?(need|have|bring)( to have)?, (your|candidate|required|desired|ideal)( candidate)? profile
      profile, (what|who) (are we|we're|we are) (looking for|after|seeking|asking for)( \\w+){0,3}
      (what )?(do )?we (need|expect|require|ask|want)( (from|of) you)?, what it takes
      what we('d)? (like|love) to see
      what (do |will )?(you|i)('ll)? (will |should |must )?(need|bring|have|offer)( \\w+){0,3}
      (the |our |your )?must haves?( \\w+)?, required, essential, mandatory, minimum qual requirements
      (the |our )?(ideal )?(person|candidate)( specification| spec)?( essential)?, your background`),
  ],
  [
    "duties",
    exactly(`(about )?(the|your|this) (role|job|position|post|work|mission|opportunity|impact|day)
      what (will |would )?(you|i)('ll|'d)? (will )?(actually )?(do|be doing|work on|be working on)( \\w+){0,3}
      (in this (role|position|job) )?you('ll| will)( be responsible for)?
      (a )?(typical )?(day|week) in the life( \\w+){0,3}, (your |the )?day to day
      (role|position|job) (purpose|description and \\w+), role description, scope( of work)?
      (main )?purpose of the (role|post|job|position), what the (role|job) involves
      how you('ll| will) \\w+( \\w+){0,3}`),
  ],
  [
    "about",
    exactly(`about (us|the (company|team|organi[sz]ation|employer|client)|our \\w+), who (we are|are we), what we do
      (company|organi[sz]ation) (description|overview|profile|background)
      (our|the) (company|team|story|culture|values), our mission`),
  ],
  [
    "other",
    exactly(`how (to|do i) apply, to apply, apply( now)?
      (the |our )?(application|hiring|interview|recruitment) process
      application( procedure| deadline| instructions| and contact)?, method of application, next steps, closing date
      contact( us| details| information)?, disclaimer, deadline, equal (employment )?opportunit(y|ies)( \\w+)?
      eeo( statement)?, diversity (equity )?and inclusion( statement)?, (privacy|data protection) (notice|statement)`),
  ],
];

/** Headings that end the list before them, and may be followed by anything. */
export const NEUTRAL_HEADING = exactly(`(job |role |position )?(description|summary|overview), about( \\w+){1,3}
  (further|additional|basic|more|other) information, (our |the )?(tech|technology) stack, technologies`);

/** Before a colon and a value, these name one fact about the job, and head nothing. */
export const FIELD_NAME = finder("salary, pay, compensation, remuneration, deadline, date, contact, apply now");

/** Headings of a list that is optional, besides those that OPTIONAL_WORDS make. */
export const OPTIONAL_HEADING = exactly(`(the |our )?(nice|good|great) to (haves?|know)( \\w+){0,2}, preferred
  preferably, (highly )?desirables?, desired, optional, (a |big )?plus(es|ses| points)?
  bonus (points?|round)( \\w+){0,3}, assets?, (added )?advantage(ous)?, even better( if( you)?)?
  (the )?extra (credit|points), ideally( you( \\w+){0,2})?, wish(es| list)
  (what|how) (will |would )?(makes?|sets?) you (stand out|apart), (ways|how) to stand out, (the )?icing on the cake
  person specification desirable, (the )?cherry on top, merits?, meritorious
  ((it )?(will|would) be |considered )(an? )?(plus|bonus|asset|advantage|valued|nice|great|helpful), would help
  \\w+( \\w+)? optional`);

export const UNWANTED_HEADING = exactly(`not (required|needed|necessary|expected), what you can skip, irrelevant
  what (doesn't|does not) matter( to us)?
  (what |things )?(you|we) (\\w+ )?(don't|do not|won't|will not) (need|require|expect|care about|do|be doing)( \\w+){0,2}
  what we('re| are) not looking for`);

const BURIED_FIRST = anyOf(`Job, JOB, Key, KEY, Main, Major, Minimum, Basic, Required, REQUIRED, Preferred
  PREFERRED, Desirable, DESIRABLE, Desired, DESIRED, Essential`);
const BURIED_LAST = anyOf(`[Rr]equirements?, REQUIREMENTS?, [Qq]ualifications?, QUALIFICATIONS?, [Rr]esponsibilities
  RESPONSIBILITIES, [Dd]uties, [Ss]kills, SKILLS, [Ee]xperience, [Bb]enefits`);
const BURIED = anyOf(`${BURIED_FIRST} (\\w+ )?(and )?${BURIED_LAST}
  (Duties|Roles?|Tasks) (and |& )?[Rr]esponsibilities, Responsibilities, RESPONSIBILITIES, Requirements
  REQUIREMENTS, Qualifications, QUALIFICATIONS, (Core )?Competenc(i)?es, COMPETENCIES, Essential (Job )?Functions
  (KEY )?TASKS, How [Tt]o [Aa]pply, HOW TO APPLY, (Nice|Good) [Tt]o [Hh]aves?, NICE TO HAVE
  (Desirable|Desired|Preferred)(?<![A-Z]\\w{1,20} \\w+)(?=\\s+[A-Z][a-z]), Bonus [Pp]oints, (What [Ww]e|We) [Oo]ffer
  (WHAT )?WE OFFER, (Benefits|Perks)(?<![A-Z]\\w{1,20} \\w+)(?=\\s), BENEFITS, About ([Yy]ou|[Uu]s|the [Rr]ole)
  Your ([Pp]rofile|[Tt]asks|[Rr]esponsibilit(y|ies)|[Qq]ualifications)`);

/** Headings that are known by their capitals alone, in an ad whose line breaks a scraper has dropped. */
export const BURIED_HEADING = new RegExp(`\\b(?=[A-Z])${BURIED}(?!\\w)`, "g");

/** After a buried heading's word, these make it a name: "Benefits Manager", "Requirements Engineering". */
export const NAME_GOES_ON = opener(`manage\\w+, analy\\w+, engineer\\w*, administrat\\w+, specialist, gathering
  elicitation, coordinator, officer, advis[eo]r, consultant, reali[sz]ation, framework, traceability`);

/** The end of a line that leads into a list without a colon. */
export const UNFINISHED = /\b(?:following|with|if|for|you|have|had|of|in|are|by|include)[^\w.]*$/i;

/** What a sentence that ends in a colon says of the list after it. */
export const LEAD_INS: readonly (readonly [Section, RegExp])[] = [
  [
    "benefits",
    finder(
      "we (\\w+ )?offer, benefits (\\w+ )?(includes?|including|such as), perks, you('ll| will) (get|receive|enjoy)",
    ),
  ],
  ["duties", finder("responsibilities, responsible for, duties, tasks")],
  ["requirements", finder("qualifications, requirements, skills, experience, knowledge, (must|should|will|you) have")],
];

const HIRING = anyOf("we, our, applica\\w+, employ\\w+, candidates, hir\\w+, recruit\\w+, welcomed?");
const REGARDLESS = anyOf(`regardless of, irrespective of, without regard to
  discriminat\\w+ (\\w+ ){0,4}(basis of|based on|grounds of|because of)`);
const PROTECTED = anyOf("race, religion, gender, age, sex, colou?r, ethnicity, ethnic, disability, nationality, creed");

/** Sentences whose own words settle their section. The first that fits wins. */
export const OWN_WORDING: readonly (readonly [Section, RegExp])[] = [
  [
    "other",
    finder(`(is|are|as|be|being) (an? )?(proud )?(equal (employment )?opportunit(y|ies)|affirmative action)
      equal (employment )?opportunit(y|ies) employer, all qualified applicants
      protected (veteran|characteristics?|by law), ${HIRING}\\b.{0,150}\\b${REGARDLESS} (\\w+ ){0,2}${PROTECTED}
      (requests?|need|require) (an? |for )?reasonable (accommodations?|adjustments?)
      acting as an employment (agency|business), only short ?listed
      (send|submit|email|forward|upload|attach) (us |in )?(your|(?<=(applicants|candidates).{1,80})their) (\\w+ ){0,2}(cvs?|r[eé]sum[eé]s?|applications?)
      by (applying|submitting)(?= (for|to|your) (this|the job|application|cv))
      (our|applicant|candidate) privacy (policy|notice)`),
  ],
  [
    "benefits",
    opener(`(in return\\W{0,2})?we (also |can |will )?offer(?! as\\b|.{0,40}\\b(customers|clients|services|solutions|products)\\b)
      (our |the |your |other )?(\\w+ )?(benefits|perks) (package )?includes?, in return\\W{1,2}you
      you('ll| will) (also )?(be offered|be rewarded|benefit from), you are offered
      you('ll| will)? (also )?(get|receive|enjoy) (an? )?(free|paid|competitive|generous|attractive|private|discounted|\\d+ days)`),
  ],
  [
    "requirements",
    opener(`(you|candidates?|applicants?|the (\\w+ )?candidate) (must|should|will need to|need to) (have|hold|know|possess|speak|be (able|fluent))
      must (have|hold|know|possess|be able), you (know|speak|hold|possess)`),
  ],
];

/** A sentence that says this asks for something, whatever else it says. */
export const ASKING = finder(`experience (in|with|of|as|using), years'? (of )?experience, experienced, knowledge of
  degree in, if you (have|know|are|can), looking for, working (with|on|as)
  (opportunity|chance) to (work|lead|build|develop), (role|position|job) as`);
