import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import type { Chunks } from "../codecs/chunks.ts";

export const CHUNK_SIZE = 1024 * 1024;

/** The Gunzip for Node, whose zlib inflates on another thread while the engine parses. */
export async function* gunzip(compressed: Chunks): Chunks {
  let sizeWithoutPadding = 0;
  async function* measured(): Chunks {
    let offset = 0;
    for await (const chunk of compressed) {
      const last = chunk.findLastIndex(Boolean);
      if (last >= 0) sizeWithoutPadding = offset + last + 1;
      offset += chunk.length;
      yield chunk;
    }
  }
  const inflater = createGunzip({ chunkSize: CHUNK_SIZE });
  const written = pipeline(measured(), inflater);
  written.catch(() => {}); // the iterator throws the same error
  try {
    yield* inflater.iterator({ destroyOnReturn: false });
    await written;
  } finally {
    inflater.destroy();
  }
  // Node stops at the first byte of padding, and would silently drop any data after it.
  if (sizeWithoutPadding > inflater.bytesWritten) throw new Error("data after the padding");
}
