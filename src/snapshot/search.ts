import { nameKey, nameWords } from "../text/name-key.js";
import { isStopWord } from "../text/stop-words.js";
import type { EntityStore } from "./entity-store.js";
import type { GraphInfo } from "./info.js";

/** A shorter prefix matches much of a large graph, and says little. */
const SHORTEST_PREFIX = 3;
const MOST_WORDS = 12;
/** BM25's weights for the label, the other names and the description. */
const RELEVANCE = "bm25(search, 8, 3, 1)";

/** Entities as a person looks for them: exact names first, then those with all the words, the last as a prefix. */
export function searchEntities(
  store: EntityStore,
  words: string,
  graph: GraphInfo | undefined,
  limit: number,
): number[] {
  const terms = termsOf(words);
  const last = terms.pop();
  if (!last) return [];
  const match = [...terms, last.length - 2 < SHORTEST_PREFIX ? last : `(${last} OR ${last}*)`].join(" AND ");
  const range = { first: graph?.first ?? 0, last: graph?.last ?? Number.MAX_SAFE_INTEGER };
  return store
    .query<number>(`
      WITH found AS MATERIALIZED (
        SELECT entity, weight, 0 AS relevance FROM names WHERE key = @key AND entity BETWEEN @first AND @last
        UNION ALL
        SELECT rowid, 0, -${RELEVANCE} FROM search WHERE search MATCH @match AND rowid BETWEEN @first AND @last)
      SELECT entity FROM found CROSS JOIN entities ON number = entity GROUP BY entity
      ORDER BY max(weight) > 0 DESC,
        iif(max(weight) > 0, max(weight) * (popularity + 1), max(relevance) + ln(popularity + 1) / 2) DESC, entity
      LIMIT @limit`)
    .pluck()
    .all({ key: nameKey(words), match, ...range, limit });
}

/** The entities whose names hold all of these words, in any order and inflection, the best first. */
export function searchNames(store: EntityStore, words: string, limit: number): number[] {
  const terms = termsOf(words);
  if (terms.length === 0) return [];
  return store
    .query<number>(`SELECT rowid FROM search WHERE search MATCH ? ORDER BY ${RELEVANCE}, rowid LIMIT ? + 0`)
    .pluck()
    .all(`{label names}: (${terms.join(" AND ")})`, limit);
}

/** Quoted, so that no word is read as FTS5's syntax. A name's word holds no quotation mark. */
function termsOf(text: string): string[] {
  const words = nameWords(text).slice(0, MOST_WORDS);
  const content = words.filter(({ key }) => !isStopWord(key));
  return (content.length > 0 ? content : words).map(({ start, end }) => `"${text.slice(start, end)}"`);
}
