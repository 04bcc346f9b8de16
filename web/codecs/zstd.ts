// fzstd decodes the blocks, but allocates any window that a frame asks for, returns all of a chunk's output at once,
// and skips checksums. So it is handed one block at a time, and the frames (RFC 8878, section 3.1) are checked here.
import { Decompress } from "fzstd";
import xxhash, { type XXHashAPI } from "xxhash-wasm";
import { ByteReader } from "./byte-reader.ts";
import { type Chunks, InputError, joined } from "./chunks.ts";
import type { UnpackBudget } from "./limits.ts";
import { isFrame, isSkippableFrame } from "./zstd-marks.ts";

const MIB = 2 ** 20;
/** The same as the zstd command's own. */
const MOST_WINDOW_MIB = 128;
/** fzstd reads only 25 bits of a match's offset reliably, and silently gives wrong bytes from 96 MiB back. */
const MOST_DISTANCE_MIB = 64;
const LARGEST_BLOCK = 128 * 1024;
const RUN_BLOCK = 1;

const littleEndian = (bytes: Uint8Array) => bytes.reduceRight((value, byte) => value * 256 + byte, 0);

interface FrameHeader {
  /** After the magic number. */
  bytes: Uint8Array;
  window: number;
  contentSize: number | undefined;
  hasChecksum: boolean;
}

async function readFrameHeader(input: ByteReader): Promise<FrameHeader> {
  const descriptor = await input.take(1);
  const flags = littleEndian(descriptor);
  const isOneSegment = (flags & 0x20) !== 0;
  const window = await input.take(isOneSegment ? 0 : 1);
  const dictionary = await input.take((1 << (flags & 3)) >> 1);
  const size = await input.take(flags >> 6 === 0 ? Number(isOneSegment) : 1 << (flags >> 6));
  if (dictionary.some(Boolean))
    throw new InputError("The zstd data needs a dictionary. Unpack it first: zstd -d -D DICTIONARY FILE");
  const contentSize = littleEndian(size) + (size.length === 2 ? 256 : 0);
  const [exponent, eighths] = [littleEndian(window) >> 3, littleEndian(window) & 7];
  return {
    bytes: joined([descriptor, window, dictionary, size]),
    window: isOneSegment ? contentSize : 2 ** (10 + exponent) * (1 + eighths / 8),
    contentSize: size.length > 0 ? contentSize : undefined,
    hasChecksum: (flags & 4) !== 0,
  };
}

function refuseWindow(limit: string): never {
  throw new InputError(`The zstd data has a window of more than ${limit}. Unpack it first: zstd -d --long=31 FILE`);
}

async function* frameContents(magic: Uint8Array, input: ByteReader, hashes: XXHashAPI, budget: UnpackBudget): Chunks {
  const { bytes, window, contentSize, hasChecksum } = await readFrameHeader(input);
  if (window > MOST_WINDOW_MIB * MIB) refuseWindow(`the limit of ${MOST_WINDOW_MIB} MiB`);
  await budget.expect(contentSize ?? 0, (size) => input.hasMore(size));
  const output: Uint8Array[] = [];
  const decoder = new Decompress((block) => output.push(block));
  const hash = hashes.create64();
  decoder.push(joined([magic, bytes]));
  for (let size = 0, isLast = false; !isLast; ) {
    const header = await input.take(3);
    const fields = littleEndian(header);
    isLast = (fields & 1) === 1;
    if (fields >> 3 > LARGEST_BLOCK) throw new Error("a block is too large");
    const body = await input.take(((fields >> 1) & 3) === RUN_BLOCK ? 1 : fields >> 3);
    const checksum = await input.take(isLast && hasChecksum ? 4 : 0);
    decoder.push(joined([header, body, checksum]), isLast);
    const blocks = output.splice(0);
    for (const block of blocks) {
      size += block.length;
      if (hasChecksum) hash.update(block);
    }
    if (Math.min(window, size) > MOST_DISTANCE_MIB * MIB)
      refuseWindow(`${MOST_DISTANCE_MIB} MiB, which is the limit if it holds more than that`);
    if (isLast && size !== (contentSize ?? size)) throw new Error("the size is not as declared");
    if (checksum.length > 0 && littleEndian(checksum) !== Number(BigInt.asUintN(32, hash.digest())))
      throw new Error("wrong checksum");
    yield* blocks;
  }
}

let loaded: Promise<XXHashAPI> | undefined;

/** Decodes any number of frames, verifies their checksums, and passes over skippable frames. */
export async function* unzstd(compressed: Chunks, budget: UnpackBudget): Chunks {
  loaded ??= xxhash();
  const input = new ByteReader(compressed);
  try {
    while (await input.hasMore()) {
      const magic = await input.take(4);
      if (isFrame(magic)) yield* frameContents(magic, input, await loaded, budget);
      else if (isSkippableFrame(magic)) await input.skip(littleEndian(await input.take(4)));
      else throw new Error("other data after a frame");
    }
  } finally {
    await input.close();
  }
}
