import type { FileEntry, Reader } from "@zip.js/zip.js";
import { ZipReader } from "@zip.js/zip.js/lib/zip-core-reader.js";
import { type Chunks, chunksOf, type Input, InputError, joined, streamOf } from "./chunks.ts";
import { refuseTooManyEntries, type UnpackBudget } from "./limits.ts";

const [STORED, DEFLATED] = [0, 8];
/** Small, since each is inflated whole. */
const CHUNK_SIZE = 64 * 1024;

async function* contentsOf(entry: FileEntry): Chunks {
  if (entry.encrypted) throw new InputError("The file is encrypted. Unpack the archive first, with its password.");
  if (entry.compressionMethod !== STORED && entry.compressionMethod !== DEFLATED)
    throw new InputError(
      `The file is compressed with zip method ${entry.compressionMethod}, and only deflate is read. Unpack the archive first.`,
    );
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const written = entry.getData(writable);
  written.catch((fault) => writable.abort(fault).catch(() => {}));
  yield* chunksOf(readable);
  await written;
}

/** A zip's directory is at its end, so the packed archive is held whole: not in a Blob, which may be paged to disk. */
async function readerOf(archive: Chunks): Promise<Reader<Uint8Array>> {
  const parts: Uint8Array[] = [];
  for await (const chunk of archive) parts.push(chunk);
  const bytes = joined(parts);
  async function* range({ offset = 0, size = bytes.length }): Chunks {
    const wanted = bytes.subarray(offset, offset + size);
    for (let at = 0; at < wanted.length; at += CHUNK_SIZE) yield wanted.slice(at, at + CHUNK_SIZE);
  }
  // Importing zip.js's own Uint8ArrayReader would bundle its writer too.
  return {
    size: bytes.length,
    readable: streamOf(range({})),
    createReadable: (options = {}) => streamOf(range(options)),
    readUint8Array: (offset, size) => bytes.slice(offset, offset + size),
  };
}

export async function* zipMembers(archive: Chunks, budget: UnpackBudget): AsyncIterable<Input> {
  // A name such as ../x does no harm, since it is only shown.
  const options = { useWebWorkers: false, checkCrc32: true, filenameValidation: "tolerant" } as const;
  const entries = [];
  for await (const entry of new ZipReader(await readerOf(archive), options).getEntriesGenerator())
    refuseTooManyEntries(entries.push(entry));
  for (const entry of entries) {
    if (!entry.directory) yield { name: entry.filename, chunks: budget.unpacked(contentsOf(entry), "deflate") };
  }
}
