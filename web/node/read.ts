import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { type Chunks, chunksOf, type Input, slicerOf } from "../codecs/chunks.ts";
import type { OpenOptions, Source } from "../contract/types.ts";
import type { Summary } from "../core/types.ts";
import type { Folder } from "../engine/inputs.ts";
import { type Found, find, placeOf } from "../sources/sources.ts";
import { pathsIn } from "./folders.ts";
import { CHUNK_SIZE } from "./gunzip.ts";
import type { LocalEngine } from "./local-engine.ts";

// Only one read runs while the engine parses, so a larger one means less waiting.
const LARGEST_READ = 4 * CHUNK_SIZE;

// A generator opens the file lazily, so a missing file is reported like any other read error.
async function* chunksAt(path: string, size = 0): Chunks {
  yield* createReadStream(path, { highWaterMark: size > LARGEST_READ ? LARGEST_READ : CHUNK_SIZE });
}

export type FileOpener = (path: string) => Promise<Found>;

/** Only a regular file has a size. */
export const fileAt: FileOpener = async (path) => {
  const stats = await stat(path).catch(() => undefined);
  const data = chunksAt(path, stats?.size);
  if (!stats?.isFile()) return { name: path, data };
  async function* slice(start: number, size: number): Chunks {
    if (start < (stats?.size ?? 0))
      yield* createReadStream(path, { start, end: start + size - 1, highWaterMark: CHUNK_SIZE });
  }
  return { name: path, data, size: stats.size, slice };
};

export function inputOf({ name, data, size, slice }: Found, { onProgress, signal }: OpenOptions): Input {
  const whole = data instanceof Blob ? data.size : size;
  async function* watched(): Chunks {
    let read = 0;
    for await (const chunk of data instanceof Blob ? chunksOf(data.stream()) : data) {
      signal?.throwIfAborted();
      yield typeof chunk === "string" ? Buffer.from(chunk) : chunk;
      read += chunk.length;
      onProgress?.({ name, fraction: whole ? Math.min(read / whole, 1) : 0 });
    }
  }
  return { name, chunks: watched(), slice: data instanceof Blob ? slicerOf(data) : slice };
}

/** The file or the folder at a path. */
export async function inputAt(path: string, options: OpenOptions, open = fileAt): Promise<Input | Folder> {
  const paths = pathsIn(path);
  if (!paths) return inputOf(await open(path), options);
  async function* members(): AsyncIterable<Input> {
    for (const name of paths ?? []) {
      // Reading a pipe could wait for ever. With no bytes, it is listed as skipped.
      const isFile = (await stat(name).catch(() => undefined))?.isFile();
      yield inputOf(isFile ? await open(name) : { name, data: new Blob() }, options);
    }
  }
  return { name: path, members: members() };
}

async function inputFrom(source: Source, options: OpenOptions): Promise<Input | Folder> {
  const place = placeOf(source)?.toString();
  if (place === undefined || /^(https?|data|blob):/.test(place))
    return inputOf(await find(source, options.signal), options);
  return inputAt(place.startsWith("file:") ? fileURLToPath(place) : place, options);
}

export function readInto(
  engine: LocalEngine,
  sources: readonly Source[],
  baseCount: number,
  options: OpenOptions,
): Promise<Summary> {
  async function* inputs(): AsyncIterable<Input | Folder> {
    for (const source of sources) yield await inputFrom(source, options);
  }
  return engine.read(inputs(), baseCount);
}
