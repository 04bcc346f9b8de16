import { closeSync, createReadStream, openSync, readSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { type Chunks, chunksOf, type Input, slicerOf } from "../codecs/chunks.ts";
import type { OpenOptions, Source } from "../contract/types.ts";
import type { Summary } from "../core/types.ts";
import type { SharedFile } from "../engine/helpers.ts";
import type { Folder } from "../engine/inputs.ts";
import { type Found, find, placeOf } from "../sources/sources.ts";
import { pathsIn } from "./folders.ts";
import { CHUNK_SIZE } from "./gunzip.ts";
import type { LocalEngine } from "./local-engine.ts";

/** Small enough to stay in the CPU's cache until it is parsed. */
const READ_SIZE = 256 * 1024;
const READS_IN_A_TURN = 32;

// A generator opens the file lazily, so a missing file is reported like any other read error.
async function* streamAt(path: string): Chunks {
  yield* createReadStream(path, { highWaterMark: CHUNK_SIZE });
}

/** Reads on this thread: a new buffer for each chunk, and the trip to another thread, cost more than the reading. */
async function* rangeAt(path: string, start: number, size: number, buffer: () => Buffer): Chunks {
  const file = openSync(path, "r");
  try {
    for (let done = 0, reads = 1; done < size; reads++) {
      const room = buffer();
      const count = readSync(file, room, 0, Math.min(room.length, size - done), start + done);
      if (count === 0) return;
      done += count;
      yield room.subarray(0, count);
      if (reads % READS_IN_A_TURN === 0) await new Promise((resolve) => setImmediate(resolve));
    }
  } finally {
    closeSync(file);
  }
}

function sizeOfRegularFile(path: string): number | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.size : undefined;
  } catch {
    return undefined; // reading it will give the reason
  }
}

export type FileOpener = (path: string) => Promise<Found>;

/** Only a regular file has a size. */
export const fileAt: FileOpener = async (path) => {
  const size = sizeOfRegularFile(path);
  if (size === undefined) return { name: path, data: streamAt(path) };
  const newBuffer = () => Buffer.allocUnsafe(Math.min(size + 4096, READ_SIZE));
  async function* slice(start: number, length: number): Chunks {
    const buffer = newBuffer();
    if (start < (size ?? 0)) yield* rangeAt(path, start, length, () => buffer);
  }
  return { name: path, data: rangeAt(path, 0, Infinity, newBuffer), size, slice, handle: path };
};

/** The regular files at these paths, or in these folders. */
export function sharedFilesAt(paths: readonly string[]): SharedFile[] {
  const inOrAt = (path: string) => {
    try {
      return pathsIn(path) ?? path;
    } catch {
      return []; // reading it will give the reason
    }
  };
  return paths.flatMap(inOrAt).flatMap((path) => {
    const size = sizeOfRegularFile(path);
    return size === undefined ? [] : [{ name: path, handle: path, size }];
  });
}

export function inputOf({ name, data, size, slice, handle }: Found, { onProgress, signal }: OpenOptions): Input {
  const whole = data instanceof Blob ? data.size : size;
  function reached(offset: number): void {
    signal?.throwIfAborted();
    onProgress?.({ name, fraction: whole ? Math.min(offset / whole, 1) : 0 });
  }
  async function* watched(): Chunks {
    let read = 0;
    for await (const chunk of data instanceof Blob ? chunksOf(data.stream()) : data) {
      signal?.throwIfAborted();
      yield typeof chunk === "string" ? Buffer.from(chunk) : chunk;
      read += chunk.length;
      reached(read);
    }
  }
  return { name, chunks: watched(), slice: data instanceof Blob ? slicerOf(data) : slice, size, handle, reached };
}

/** The file or the folder at a path. */
export async function inputAt(path: string, options: OpenOptions, open = fileAt): Promise<Input | Folder> {
  const paths = pathsIn(path);
  if (!paths) return inputOf(await open(path), options);
  async function* members(): AsyncIterable<Input> {
    for (const name of paths ?? []) {
      // Reading a pipe could wait for ever. With no bytes, it is listed as skipped.
      const isFile = sizeOfRegularFile(name) !== undefined;
      yield inputOf(isFile ? await open(name) : { name, data: new Blob() }, options);
    }
  }
  return { name: path, members: members() };
}

function pathOf(source: Source): string | undefined {
  const place = placeOf(source)?.toString();
  if (place === undefined || /^(https?|data|blob):/.test(place)) return undefined;
  return place.startsWith("file:") ? fileURLToPath(place) : place;
}

export async function readInto(
  engine: LocalEngine,
  sources: readonly Source[],
  baseCount: number,
  options: OpenOptions,
): Promise<Summary> {
  async function* inputs(): AsyncIterable<Input | Folder> {
    for (const source of sources) {
      const path = pathOf(source);
      yield path === undefined ? inputOf(await find(source, options.signal), options) : await inputAt(path, options);
    }
  }
  await engine.add(inputs(), sharedFilesAt(sources.flatMap((source) => pathOf(source) ?? [])));
  return engine.use((core) => core.open(baseCount));
}
