import { FlameletError, messageOf } from "./errors.ts";
import { isReport, REPORT_HEAD_SIZE, snapshotIn } from "./report-data.ts";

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

async function peek(chunks: Chunks, size: number): Promise<{ head: Uint8Array; all: Chunks }> {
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

export class GzipFault extends FlameletError {}

export function gzipFault(cause: string, offset: number): GzipFault {
  return new GzipFault(
    "bad-input",
    `The gzip data is damaged or cut short, at offset ${offset} of its contents (${cause}).`,
  );
}

const MOST_GZIP_LAYERS = 4;
/** One layer cannot pass 1,032. */
const MOST_EXPANSION = 1100;
const MOST_UNPACKED_GIB = 64;

async function* counted(chunks: Chunks, see: (size: number) => void): Chunks {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    see(size);
    yield chunk;
  }
}

function refuseBomb(size: number, packedSize: number): void {
  if (size > 2 ** 26 + packedSize * MOST_EXPANSION)
    throw new FlameletError(
      "bad-input",
      `The file unpacks to more than the limit of ${MOST_EXPANSION} times its size.`,
    );
  if (size > MOST_UNPACKED_GIB * 2 ** 30)
    throw new FlameletError("bad-input", `The file unpacks to more than the limit of ${MOST_UNPACKED_GIB} GiB.`);
}

/** Undoes gzip as often as the bytes start with its mark, whatever the file is called, and takes a report's snapshot out. */
export async function unpacked(chunks: Chunks, gunzip: Gunzip): Promise<Chunks> {
  let packedSize = 0;
  chunks = counted(chunks, (size) => {
    packedSize = size;
  });
  for (let layer = 0; layer <= MOST_GZIP_LAYERS; layer++) {
    const { head, all } = await peek(chunks, REPORT_HEAD_SIZE);
    if (head[0] === 0x1f && head[1] === 0x8b)
      chunks = counted(explained(gunzip(all), gzipFault), (size) => refuseBomb(size, packedSize));
    else if (isReport(head)) chunks = snapshotIn(all);
    else return all;
  }
  throw new FlameletError("bad-input", `The file is gzipped more than the limit of ${MOST_GZIP_LAYERS} times over.`);
}
