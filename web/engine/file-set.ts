import { type BlobReader, type Input, slicerOf } from "../codecs/chunks.ts";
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

export const filesIn = (sources: readonly Stored[]): File[] => sources.flatMap((stored) => asFileSet(stored).contents);

export const sizeOf = (sources: readonly Stored[]): number => filesIn(sources).reduce((sum, { size }) => sum + size, 0);

export function inputOfFile(file: File, read: BlobReader, reached?: (offset: number) => void): Input {
  async function* chunks(): Input["chunks"] {
    let offset = 0;
    for await (const chunk of read(file)) {
      yield chunk;
      offset += chunk.length;
      reached?.(offset);
    }
  }
  return { name: file.name, chunks: chunks(), slice: slicerOf(file, read), size: file.size, handle: file, reached };
}

/** Reads the files into an engine, and opens them. `onProgress` gets the share of their bytes that is done. */
export async function openStored(
  engine: Engine,
  sources: readonly Stored[],
  baseCount: number,
  read: BlobReader,
  onProgress?: (fraction: number) => void,
  onPreview?: Input["onPreview"],
): Promise<Summary> {
  const whole = sizeOf(sources);
  let sizeSoFar = 0;
  function inputOf(file: File): Input {
    const start = sizeSoFar;
    sizeSoFar += file.size;
    return {
      ...inputOfFile(file, read, (offset) => onProgress?.((start + offset) / whole)),
      onPreview: files.length === 1 ? onPreview : undefined,
    };
  }
  const files = filesIn(sources).map((file) => ({ name: file.name, handle: file, size: file.size }));
  await engine.withHelpers(files, async () => {
    for (const { name, contents, leftOut } of sources.map(asFileSet)) {
      await engine.add("name" in contents ? inputOf(contents) : { name, members: contents.map(inputOf) }, leftOut);
    }
  });
  return engine.open(baseCount);
}
