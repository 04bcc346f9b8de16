import type { ViewState } from "../../core/types.ts";
import { FileSet, type Stored, sizeOf } from "../../engine/file-set.ts";
import type { WebSource } from "../../sources/web-files.ts";

const LARGEST_COPIED_MIB = 32;

/** The first `baseCount` of the sources are compared with the rest. */
export interface Opening<Kind extends WebSource = WebSource> {
  sources: readonly Kind[];
  baseCount: number;
}

export interface OpenFiles extends Opening<Stored> {
  /** Identifies what was opened. It stays the same when a base, a source map or spans are added. */
  document: object;
  /** What the caller of `open` said that they came from, unless others were added since. */
  origin?: object | undefined;
}

/** A step of undo. A drop, Close, Compare and End comparison change the files as well as the state. */
export interface Step {
  files: OpenFiles;
  state: ViewState;
}

export const NO_FILES: OpenFiles = { sources: [], baseCount: 0, document: {} };

const copies = new WeakSet<File>();

async function copyOf(file: File): Promise<File> {
  const copy = copies.has(file) ? file : new File([await new Response(file.stream()).blob()], file.name);
  copies.add(copy);
  return copy;
}

/**
 * Replaces small files with copies. A profiler often writes over its last recording, and a browser then refuses to read
 * the old one again, as undo and Compare have to.
 */
export async function detachFromDisk(files: OpenFiles): Promise<void> {
  if (sizeOf(files.sources) > LARGEST_COPIED_MIB * 2 ** 20) return;
  const detached = async (stored: Stored): Promise<Stored> => {
    if (!("contents" in stored)) return copyOf(stored);
    const { name, contents, leftOut } = stored;
    return new FileSet(
      name,
      await ("name" in contents ? copyOf(contents) : Promise.all(contents.map(copyOf))),
      leftOut,
    );
  };
  files.sources = await Promise.all(files.sources.map(detached)).catch(() => files.sources);
}
