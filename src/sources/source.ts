import type { Profile } from "../graph/profile.js";

/** What a reader is told, and how it reports all that is not a profile. */
export interface SourceContext {
  /** The languages whose names to keep. Labels and descriptions come from the first that has one. */
  readonly languages: readonly string[];
  /** More bytes of the input files, as they lie on disk, have been read. */
  readonly onBytes?: (count: number) => void;
  /** A file was read to its end. */
  readonly onFile?: (file: SourceFile) => void;
  /** Something was skipped or is odd. `problem` is a short fixed phrase, so that notes can be counted. */
  readonly onNote?: (problem: string, example: string) => void;
  /** A relation has a readable name: P31 is "instance of". */
  readonly onRelationName?: (relation: string, name: string) => void;
}

export interface SourceFile {
  /** Without its folder. */
  readonly name: string;
  readonly bytes: number;
  readonly sha256: string;
  /** The release, where the file or its name tells. */
  readonly version?: string;
}

/** A reader yields each entity once, and throws an ApexError that names the file and the place of a fault. */
export type Source = AsyncIterable<Profile>;
