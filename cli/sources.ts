import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import type { Chunks, Gunzip } from "../web/engine/chunks.ts";
import type { Source } from "../web/engine/engine.ts";

const CHUNK_SIZE = 1024 * 1024;

/** zlib inflates on another thread while the engine parses. Errors come out of the stream that is returned. */
export const gunzipInNode: Gunzip = (compressed) =>
  pipeline(compressed, createGunzip({ chunkSize: CHUNK_SIZE }), () => {});

// A generator, so that a file is opened only when its turn comes.
async function* chunksAt(path: string): Chunks {
  yield* createReadStream(path, { highWaterMark: CHUNK_SIZE });
}

export function sourceAt(path: string): Source {
  return path === "-" ? { name: "standard input", chunks: process.stdin } : { name: path, chunks: chunksAt(path) };
}
