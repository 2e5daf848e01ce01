/** In the order of the network's section head. */
export const SECTIONS = ["title", "about", "duties", "requirements", "benefits", "other"] as const;
export type Section = (typeof SECTIONS)[number];

/** In the order of the network's need head. */
export const NEEDS = ["stated", "preferred", "negated"] as const;
export type Need = (typeof NEEDS)[number];
