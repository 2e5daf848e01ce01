import type { AlignmentOrigin } from "../snapshot/info.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { toBootleg } from "../sources/bootleg.js";
import { formatSssom } from "../sources/sssom.js";

type GraphFilter = (kg: string) => boolean;

/** Terms of the semapv vocabulary. */
const JUSTIFICATIONS: Record<AlignmentOrigin, string> = {
  predicted: "CompositeMatching",
  stated: "BackgroundKnowledgeBasedMatching",
  curated: "ManualMappingCuration",
  rejected: "ManualMappingCuration",
};

/** Every entity as a line of Bootleg's JSONL. As in APEx, a kept alignment is a `sameAs` relation. */
export function* profileLines(snapshot: Snapshot, isWanted: GraphFilter): Generator<string> {
  const graphs = snapshot.info.graphs.filter(({ name }) => isWanted(name));
  for (const graph of graphs) {
    for (const entity of snapshot.entities(graph)) {
      const same = snapshot.sameAs(entity.number).map((other) => snapshot.entity(other.entity));
      const sameAs = same
        .filter((other) => graphs.includes(other.graph))
        .map(({ id }) => ({ relation: "sameAs", object: id }));
      const profile = toBootleg({ ...entity, relations: [...snapshot.relations(entity.number), ...sameAs] });
      yield `${JSON.stringify({ ...profile, kg: graph.name })}\n`;
    }
  }
}

/** Every ranked prediction between the wanted graphs, as SSSOM. */
export function alignmentText(snapshot: Snapshot, isWanted: GraphFilter): Promise<string> {
  const mappings = snapshot
    .alignments()
    .filter(({ subject, object }) => [subject, object].every((number) => isWanted(snapshot.graphOf(number).name)))
    .map(({ subjectId, subjectLabel, objectId, objectLabel, match, confidence, origin }) => ({
      ...{ subject: subjectId, subjectLabel, object: objectId, objectLabel, match, confidence },
      justification: JUSTIFICATIONS[origin],
      rejected: origin === "rejected",
    }));
  return formatSssom(mappings);
}
