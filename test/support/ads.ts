export const AD = `Senior Data Analyst
We are a logistics firm in Rotterdam 🚚.
Requirements:
- Three years with Python, SQL and Excel
- Fluent English; German is a plus
- Project management and good communication skills`;

export const FRENCH_AD = "Nous recherchons une personne qui connaît Python et qui aime travailler en équipe.";

/** An ad that keeps a worker busy in proportion to its length. */
export function longAd(characters: number): string {
  return `${AD}\n`.repeat(Math.ceil(characters / AD.length)).slice(0, characters);
}
