export const WIKIDATA_NAMESPACE = "http://www.wikidata.org/entity/";

/** The bare id for the IRI or page of a Wikidata item. Any other id stays as it is. */
export function plainId(id: string): string {
  return /^https?:\/\/(?:www\.)?wikidata\.org\/(?:entity|wiki)\/(Q\d+)$/.exec(id)?.[1] ?? id;
}

/** What follows an IRI's last `/`, `#` or `:`. */
export function localName(iri: string): string {
  return iri.slice(Math.max(iri.lastIndexOf("/"), iri.lastIndexOf("#"), iri.lastIndexOf(":")) + 1);
}
