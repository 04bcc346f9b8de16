import { type Chunks, peek } from "../codecs/chunks.ts";

export const CHUNK_SIZE = 1024 * 1024;
/** Up to this size, trips to another thread take longer than inflating. What it inflates to is within every limit. */
const LARGEST_INFLATED_AT_ONCE = 60 * 1024;

/** Undefined if anything is amiss. The stream then gives the bytes before the damage, which tell what the file is. */
function inflatedAtOnce(zlib: typeof import("node:zlib"), bytes: Uint8Array): Buffer | undefined {
  try {
    const inflated: unknown = zlib.gunzipSync(bytes, { info: true, chunkSize: 8 * bytes.length + 64 });
    const { buffer, engine } = inflated as { buffer: Buffer; engine: { bytesWritten: number } };
    return engine.bytesWritten === bytes.length ? buffer : undefined;
  } catch {
    return undefined;
  }
}

/** The Gunzip for Node, whose zlib inflates on another thread while the engine parses. */
export async function* gunzip(compressed: Chunks): Chunks {
  const zlib: typeof import("node:zlib") = require("node:zlib");
  const { head, all } = await peek(compressed, LARGEST_INFLATED_AT_ONCE + 1);
  const whole = head.length <= LARGEST_INFLATED_AT_ONCE && inflatedAtOnce(zlib, head);
  if (whole) return yield whole;
  let sizeWithoutPadding = 0;
  async function* measured(): Chunks {
    let offset = 0;
    for await (const chunk of all) {
      const last = chunk.findLastIndex(Boolean);
      if (last >= 0) sizeWithoutPadding = offset + last + 1;
      offset += chunk.length;
      yield chunk;
    }
  }
  const inflater = zlib.createGunzip({ chunkSize: CHUNK_SIZE });
  const written = (await import("node:stream/promises")).pipeline(measured(), inflater);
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
