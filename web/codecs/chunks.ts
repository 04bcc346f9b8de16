export type Chunks = AsyncIterable<Uint8Array>;

/** A file cannot be read or decoded. The message is for the user, and does not name the file. */
export class InputError extends Error {}

/** Iterates over a stream, which Safari cannot do natively. */
export async function* chunksOf(stream: ReadableStream<Uint8Array>): Chunks {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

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
    if (fault instanceof InputError) throw fault;
    throw new InputError(describe(fault instanceof Error ? fault.message : String(fault), offset));
  }
}

/** Reads at least `size` bytes ahead, or to the end. `all` still starts at the first byte. */
export async function peek(chunks: Chunks, size: number): Promise<{ head: Uint8Array; all: Chunks }> {
  const iterator = chunks[Symbol.asyncIterator]();
  const taken: Uint8Array[] = [];
  const head: number[] = [];
  while (head.length < size) {
    const next = await iterator.next();
    if (next.done) break;
    taken.push(next.value);
    head.push(...next.value.subarray(0, size));
  }
  async function* all(): Chunks {
    try {
      yield* taken.splice(0);
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head: Uint8Array.from(head), all: all() };
}
