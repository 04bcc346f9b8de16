import { FlameletError, messageOf } from "./errors.ts";

export type Chunks = AsyncIterable<Uint8Array>;
export type Gunzip = (compressed: Chunks) => Chunks;

/** Safari cannot iterate a stream itself. */
export async function* chunksOf(stream: ReadableStream<Uint8Array>): Chunks {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Turns whatever the chunks' source throws into an error that names the cause. */
export async function* explained(chunks: Chunks, explain: (cause: string, offset: number) => FlameletError): Chunks {
  let offset = 0;
  try {
    for await (const chunk of chunks) {
      offset += chunk.length;
      yield chunk;
    }
  } catch (fault) {
    throw fault instanceof FlameletError ? fault : explain(messageOf(fault), offset);
  }
}

async function peek(chunks: Chunks, size: number): Promise<{ head: number[]; all: Chunks }> {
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
  return { head, all: all() };
}

export class GzipFault extends FlameletError {}

export function gzipFault(cause: string, offset: number): GzipFault {
  return new GzipFault(
    "bad-input",
    `The gzip data is damaged or cut short, at offset ${offset} of its contents (${cause}).`,
  );
}

const MOST_GZIP_LAYERS = 4;

/** Undoes gzip as often as the bytes start with its mark, whatever the file is called. */
export async function unpacked(chunks: Chunks, gunzip: Gunzip): Promise<Chunks> {
  for (let layer = 0; layer <= MOST_GZIP_LAYERS; layer++) {
    const { head, all } = await peek(chunks, 2);
    if (head[0] !== 0x1f || head[1] !== 0x8b) return all;
    chunks = explained(gunzip(all), gzipFault);
  }
  throw new FlameletError("bad-input", `The file is gzipped more than the limit of ${MOST_GZIP_LAYERS} times over.`);
}
