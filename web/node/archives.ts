import { type Chunks, chunksOf, InputError, streamOf, withInputErrors } from "../codecs/chunks.ts";
import { counted, refuseBomb } from "../codecs/unpack.ts";
import type { Input } from "../engine/engine.ts";

/** For a folder too. */
export const MOST_ENTRIES = 10_000;

export const tooManyEntries = () => new InputError(`It has more than the limit of ${MOST_ENTRIES} entries.`);

const describeError = (cause: string) => `The archive is damaged or cut short, or cannot be read (${cause}).`;

// The libraries are loaded on first use, so that other files do not wait for them.
async function* tarMembers(archive: Chunks): AsyncIterable<Input> {
  const { createTarDecoder } = await import("modern-tar");
  let count = 0;
  for await (const { header, body } of streamOf(archive).pipeThrough(createTarDecoder({ strict: true }))) {
    if (++count > MOST_ENTRIES) throw tooManyEntries();
    // A link has no bytes, and so is listed as skipped.
    if (header.type !== "directory")
      yield { name: header.name, chunks: withInputErrors(chunksOf(body), describeError) };
    if (!body.locked) await body.cancel();
  }
}

/** A zip's directory is at its end, so the packed archive is held whole. */
async function* zipMembers(archive: Chunks): AsyncIterable<Input> {
  const { ZipReader } = await import("@zip.js/zip.js/lib/zip-core-reader.js");
  const packed = await new Response(streamOf(archive)).blob();
  let count = 0;
  let unpackedSize = 0;
  for await (const entry of new ZipReader(packed.stream(), {
    useWebWorkers: false,
    checkSignature: true,
  }).getEntriesGenerator()) {
    if (++count > MOST_ENTRIES) throw tooManyEntries();
    if (entry.directory) continue;
    const before = unpackedSize;
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    const written = entry.getData(writable);
    written.catch((fault) => writable.abort(fault).catch(() => {}));
    async function* chunks(): Chunks {
      yield* chunksOf(readable);
      await written;
    }
    const onSize = (size: number) => {
      unpackedSize = before + size;
      refuseBomb(unpackedSize, packed.size);
    };
    yield { name: entry.filename, chunks: counted(withInputErrors(chunks(), describeError), onSize) };
  }
}

async function* withArchiveErrors(members: AsyncIterable<Input>): AsyncIterable<Input> {
  try {
    yield* members;
  } catch (fault) {
    if (fault instanceof InputError) throw fault;
    throw new InputError(describeError(fault instanceof Error ? fault.message : String(fault)));
  }
}

/** The files in a zip or tar archive, or undefined if these first bytes are of neither. Nothing is written to disk. */
export function membersOf(head: Uint8Array, archive: Chunks): AsyncIterable<Input> | undefined {
  const has = (offset: number, text: string) =>
    Buffer.from(head).toString("latin1", offset, offset + text.length) === text;
  if (has(0, "PK\x03\x04")) return withArchiveErrors(zipMembers(archive));
  return has(257, "ustar\0") || has(257, "ustar  \0") ? withArchiveErrors(tarMembers(archive)) : undefined;
}
