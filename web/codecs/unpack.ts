import { type Chunks, InputError, peek, withInputErrors } from "./chunks.ts";
import type { Gunzip } from "./gunzip.ts";
import { isReport, REPORT_HEAD_SIZE, snapshotIn } from "./report-data.ts";
import { utf16EncodingOf, utf16ToUtf8, type Warn } from "./text.ts";

const MOST_LAYERS = 4;
/** One layer of gzip expands at most 1,032 times, so only nested layers reach this. */
const MOST_EXPANSION = 1100;
const MOST_UNPACKED_GIB = 64;

/** Calls `onSize` with the running total of bytes. */
export async function* counted(chunks: Chunks, onSize: (size: number) => void): Chunks {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    onSize(size);
    yield chunk;
  }
}

export function refuseBomb(size: number, packedSize: number): void {
  if (size > 2 ** 26 + packedSize * MOST_EXPANSION)
    throw new InputError(`The file unpacks to more than the limit of ${MOST_EXPANSION} times its size.`);
  if (size > MOST_UNPACKED_GIB * 2 ** 30)
    throw new InputError(`The file unpacks to more than the limit of ${MOST_UNPACKED_GIB} GiB.`);
}

const describeGzipError = (cause: string, offset: number) =>
  `The gzip data is damaged or cut short, at offset ${offset} of its contents (${cause}).`;

/**
 * Turns a file into the bytes that the core reads: inflates gzip, converts UTF-16, and takes the snapshot out of a
 * report. Each layer is recognised by its first bytes. Throws InputErrors, as do the chunks that it returns.
 */
export async function unpacked(file: Chunks, { gunzip, warn }: { gunzip: Gunzip; warn: Warn }): Promise<Chunks> {
  let packedSize = 0;
  let chunks = counted(
    withInputErrors(file, (cause) => `The file could not be read (${cause}).`),
    (size) => {
      packedSize = size;
    },
  );
  for (let layer = 0; layer <= MOST_LAYERS; layer++) {
    let { head, all } = await peek(chunks, REPORT_HEAD_SIZE);
    const encoding = utf16EncodingOf(head);
    if (encoding) ({ head, all } = await peek(utf16ToUtf8(all, encoding, warn), REPORT_HEAD_SIZE));
    if (head[0] === 0x1f && head[1] === 0x8b)
      chunks = counted(withInputErrors(gunzip(all), describeGzipError), (size) => refuseBomb(size, packedSize));
    else if (isReport(head)) chunks = snapshotIn(all);
    else return all;
  }
  throw new InputError(`The file has more than the limit of ${MOST_LAYERS} nested layers of gzip.`);
}
