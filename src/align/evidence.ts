import type { Embed } from "../model/embedder.js";
import { openSession } from "../model/session.js";
import { VectorTable } from "../model/vector-table.js";
import { addTo, cosine, normalised, type PackedVector, unpack } from "../model/vectors.js";
import { packageFile } from "../package-files.js";
import type { Entity } from "../snapshot/entity-store.js";
import { entityText } from "../snapshot/entity-text.js";
import { type CandidateFinder, canMatch } from "./candidates.js";
import type { Evidence } from "./scorer.js";
import { type Shortlist, wordEvidence } from "./shortlist.js";
import type { Concept, Terms } from "./terms.js";

/** How many of the shortlist's nearest vectors join a concept's own candidates. */
const MOST_BY_MEANING = 10;
const CONCEPTS_A_SEARCH = 256;

/** A concept with all that is known of its candidates. */
export interface Case {
  readonly concept: Concept;
  readonly candidates: readonly Terms[];
  readonly evidence: readonly Evidence[];
}

/** An entity's vector in the index, and that of its label with its description. Often they are one. */
interface Vectors {
  readonly indexed: PackedVector;
  readonly described: PackedVector;
}

interface Pair {
  /** In the shortlist. */
  readonly column: number;
  readonly cosine: number;
  readonly describedCosine: number;
}

/**
 * Encodes the concepts and the shortlist, and lets each concept see the whole shortlist by meaning: an entity that
 * one concept's words found is often another's match. `nearby` is each entity's best cosine to a concept that saw it.
 */
export async function gatherEvidence(
  finder: CandidateFinder,
  { pool, byWords }: Shortlist,
  embed: Embed,
  onShare: (share: number) => void,
): Promise<{ cases: Iterable<Case>; nearby: Map<number, number> }> {
  const { concepts } = finder.vocabulary;
  const entities = pool.map((number) => finder.terms(number).entity);
  const vectors = await vectorsOf([...concepts.map(({ entity }) => entity), ...entities], embed, onShare);
  const [own, others] = [vectors.slice(0, concepts.length), vectors.slice(concepts.length)];
  const columns = new Map(pool.map((number, column) => [number, column]));
  const byMeaning = await nearestColumns(concepts, own, entities, others);

  const nearby = new Map<number, number>();
  const pairs = own.map((vectors, i) => {
    const [indexed, described] = [unpack(vectors.indexed), unpack(vectors.described)];
    return [...new Set([...byWords[i]!.map((number) => columns.get(number)!), ...byMeaning[i]!])].map(
      (column): Pair => {
        const pair = {
          column,
          cosine: cosine(indexed, others[column]!.indexed),
          describedCosine: cosine(described, others[column]!.described),
        };
        nearby.set(pool[column]!, Math.max(pair.cosine, nearby.get(pool[column]!) ?? -1));
        return pair;
      },
    );
  });

  function* cases(): Generator<Case> {
    for (const [i, concept] of concepts.entries()) {
      const candidates = pairs[i]!.map(({ column }) => finder.terms(pool[column]!));
      const best = Math.max(...pairs[i]!.map((pair) => pair.cosine));
      const bestDescribed = Math.max(...pairs[i]!.map((pair) => pair.describedCosine));
      const evidence = wordEvidence(concept, candidates).map(({ features, cues }, place) => {
        const { column, cosine, describedCosine } = pairs[i]![place]!;
        const meaning = {
          cosine,
          describedCosine,
          belowBest: best - cosine,
          belowBestDescribed: bestDescribed - describedCosine,
          belowRival: nearby.get(pool[column]!)! - cosine,
        };
        return { features: Object.assign(features, meaning), cues };
      });
      yield { concept, candidates, evidence };
    }
  }
  return { cases: cases(), nearby };
}

async function vectorsOf(
  entities: readonly Entity[],
  embed: Embed,
  onShare: (share: number) => void,
): Promise<Vectors[]> {
  const textsOf = (entity: Entity) => [entityText(entity), describedText(entity)];
  const texts = [...new Set(entities.flatMap(textsOf))];
  const vectors = await embed(texts, (count) => onShare(count / texts.length));
  const byText = new Map(texts.map((text, i) => [text, vectors[i]!]));
  return entities.map((entity) => {
    const [indexed, described] = textsOf(entity).map((text) => byText.get(text)!);
    return { indexed: indexed!, described: described! };
  });
}

function describedText(entity: Entity): string {
  const { graph, label, description } = entity;
  return graph.role === "domain" && description ? `${label}: ${description}` : entityText(entity);
}

async function nearestColumns(
  concepts: readonly Concept[],
  own: readonly Vectors[],
  entities: readonly Entity[],
  others: readonly Vectors[],
): Promise<number[][]> {
  const session = await openSession(packageFile("models/search.onnx"));
  try {
    const table = new VectorTable(
      session,
      others.map(({ indexed }) => indexed),
    );
    const found: number[][] = [];
    for (const kind of new Set(concepts.map(({ entity }) => entity.kind))) {
      const bias = Float32Array.from(entities, (entity) => (canMatch(kind, entity.kind) ? 0 : -Infinity));
      const places = [...concepts.keys()].filter((i) => concepts[i]!.entity.kind === kind);
      for (let at = 0; at < places.length; at += CONCEPTS_A_SEARCH) {
        const part = places.slice(at, at + CONCEPTS_A_SEARCH);
        const queries = part.map((i) => queryOf(own[i]!));
        for (const [row, neighbours] of (await table.nearest(queries, MOST_BY_MEANING, bias)).entries()) {
          found[part[row]!] = neighbours.map(({ column }) => column);
        }
      }
    }
    return found;
  } finally {
    await session.release();
  }
}

function queryOf({ indexed, described }: Vectors): Float32Array {
  const query = unpack(indexed);
  addTo(query, described.values, described.scale);
  return normalised(query);
}
