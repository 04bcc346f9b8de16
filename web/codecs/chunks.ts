export type Chunks = AsyncIterable<Uint8Array>;

export interface Input {
  name: string;
  chunks: Chunks;
  /** Set if the file can be read at any offset. It gives fewer bytes at the file's end, and may reuse one buffer for all chunks. */
  slice?(offset: number, size: number): Chunks;
  size?: number | undefined;
  /** Set if another worker can open the file by this. */
  handle?: File | string | undefined;
  /** To be told of progress that is made other than through `chunks`. */
  reached?: ((offset: number) => void) | undefined;
  /** If this is a large file of lines, gets whole records from all through it, before most of it is read. */
  onPreview?: ((slices: Uint8Array<ArrayBuffer>) => void) | undefined;
}

/** A file cannot be read or decoded. The message is for the user, and does not name the file. */
export class InputError extends Error {}

/** `describe` gets the original message. */
export function asInputError(fault: unknown, describe: (cause: string) => string): InputError {
  if (fault instanceof InputError) return fault;
  return new InputError(describe(fault instanceof Error ? fault.message : String(fault)));
}

/** `mark` has one character for each byte. */
export function hasMark(bytes: Uint8Array, mark: string, offset = 0): boolean {
  return [...mark].every((character, index) => bytes[offset + index] === character.charCodeAt(0));
}

export function joined(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** Lets go of the source. A generator that was never started would not run its `finally`. */
export async function close(chunks: Chunks): Promise<void> {
  for await (const _ of chunks) break;
}

/** Iterates over a stream, which Safari cannot do natively. */
export async function* chunksOf<Chunk = Uint8Array>(stream: ReadableStream<Chunk>): AsyncIterable<Chunk> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** With `mayReuse`, each chunk may overwrite the one before. */
export type BlobReader = (blob: Blob, mayReuse?: boolean) => Chunks;

export const chunksOfBlob: BlobReader = (blob) => chunksOf(blob.stream());

export const slicerOf =
  (blob: Blob, read = chunksOfBlob) =>
  (offset: number, size: number) =>
    read(blob.slice(Math.min(offset, blob.size), Math.min(offset + size, blob.size)), true);

export function streamOf(chunks: Chunks): ReadableStream {
  const iterator = chunks[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const next = await iterator.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    async cancel() {
      await iterator.return?.();
    },
  });
}

/** Rethrows the source's errors as InputErrors. `describe` gets the original message and the bytes read so far. */
export async function* withInputErrors(chunks: Chunks, describe: (cause: string, offset: number) => string): Chunks {
  let offset = 0;
  try {
    for await (const chunk of chunks) {
      offset += chunk.length;
      yield chunk;
    }
  } catch (fault) {
    throw asInputError(fault, (cause) => describe(cause, offset));
  }
}

/** Reads at least `size` bytes ahead, or to the end. `all` still starts at the first byte. */
export async function peek(chunks: Chunks, size: number): Promise<{ head: Uint8Array; all: Chunks }> {
  const iterator = chunks[Symbol.asyncIterator]();
  const taken: Uint8Array[] = [];
  for (let takenSize = 0; takenSize < size; ) {
    const next = await iterator.next();
    if (next.done) break;
    taken.push(next.value);
    takenSize += next.value.length;
  }
  const head = joined(taken.map((chunk) => chunk.subarray(0, size))).subarray(0, size);
  async function* all(): Chunks {
    try {
      yield* taken.splice(0);
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head, all: all() };
}
