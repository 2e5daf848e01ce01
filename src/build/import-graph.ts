import { ApexError } from "../errors.js";
import { GraphWriter } from "../snapshot/graph-writer.js";
import type { GraphInfo, Note } from "../snapshot/info.js";
import { writeWhole } from "../snapshot/whole-file.js";
import type { Source, SourceContext, SourceFile } from "../sources/source.js";
import { type Progress, tracked } from "./progress.js";

export interface GraphSource extends Pick<GraphInfo, "name" | "role" | "languages"> {
  /** How much there is to read, or 0 if that is unknown. */
  readonly total: number;
  readonly unit: string;
  read(context: SourceContext): Source;
}

const EXAMPLES_A_NOTE = 5;

/** Reads a source into a file of its own, which later stages and later builds share. */
export function importGraph(source: GraphSource, path: string, progress: Progress): Promise<GraphInfo> {
  const { name, role, languages } = source;
  const sources: SourceFile[] = [];
  const notes = new Map<string, Note & { count: number; examples: string[] }>();

  function onNote(problem: string, example: string): void {
    const note = notes.get(problem) ?? { problem, count: 0, examples: [] };
    if (note.count++ < EXAMPLES_A_NOTE) note.examples.push(example);
    notes.set(problem, note);
  }

  return writeWhole(path, async (partialPath) => {
    const writer = new GraphWriter(partialPath, onNote);
    try {
      await tracked(progress.start(`Import ${name}`, source.total, source.unit), async (onBytes) => {
        const onFile = (file: SourceFile) => sources.push(file);
        const onRelationName = writer.nameRelation.bind(writer);
        for await (const profile of source.read({ languages, onBytes, onFile, onNote, onRelationName })) {
          writer.add(profile);
        }
      });
      const counts = writer.resolve(role);
      if (counts.entities === 0) {
        const fault = `The graph ${name} has no entity with a name in ${languages.join(" or ")}.`;
        throw new ApexError("invalid-file", `${fault} Check its files, and the build's languages.`);
      }
      const graph = {
        name,
        role,
        ...counts,
        first: 1,
        last: counts.entities,
        languages,
        sources,
        notes: [...notes.values()],
      };
      writer.finish(graph);
      return graph;
    } finally {
      writer.close();
    }
  });
}
