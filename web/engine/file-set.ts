import { type BlobReader, type Chunks, slicerOf } from "../codecs/chunks.ts";
import type { Summary } from "../core/types.ts";
import type { Engine } from "./engine.ts";

/** A folder's files, named by their paths; or an archive. It reaches a worker as a plain object. */
export class FileSet {
  constructor(
    readonly name: string,
    readonly contents: readonly File[] | File,
    /** The positions of the members that are not to be read. */
    readonly leftOut: readonly number[] = [],
  ) {}
}

/** What a worker reads. It costs nothing to pass, may stay on disk, and can be read again. */
export type Stored = File | FileSet;

export const asFileSet = (stored: Stored): FileSet =>
  "contents" in stored ? stored : new FileSet(stored.name, stored);

export const sizeOf = (sources: readonly Stored[]): number =>
  sources.flatMap((stored) => asFileSet(stored).contents).reduce((sum, { size }) => sum + size, 0);

/** Reads the files into an engine, and opens them. `read` gives a file's bytes, and `readSlice` those of a part. */
export async function openStored(
  engine: Engine,
  sources: readonly Stored[],
  baseCount: number,
  read: (file: File) => Chunks,
  readSlice?: BlobReader,
): Promise<Summary> {
  const inputOf = (file: File) => ({ name: file.name, chunks: read(file), slice: slicerOf(file, readSlice) });
  for (const { name, contents, leftOut } of sources.map(asFileSet))
    await engine.add("name" in contents ? inputOf(contents) : { name, members: contents.map(inputOf) }, leftOut);
  return engine.open(baseCount);
}
