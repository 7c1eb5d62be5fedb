import type { Value } from './value';

/** The core's only way to files. Paths are absolute. An editor's unsaved text wins over the disk. */
export interface FileReader {
  /** The same object for as long as the file is unchanged, so that it can key a cache. */
  read(path: string): FileContent;
  /** The names in a folder; none if it cannot be listed. */
  list(folder: string): readonly string[];
}

export type FileContent =
  | { readonly source: Value; readonly problem?: undefined }
  | { readonly source?: undefined; readonly problem: FileProblem };

/** Each reads on from "The file …". */
export type FileProblem =
  'does not exist' | 'cannot be read' | 'is not a regular file' | 'is not text' | 'is too large';
