// Reads files that are stored as they are, and so can be read at any offset: whole, in parts side by side, or in slices
// for a preview.
import { type Input, joined, withInputErrors } from "../codecs/chunks.ts";
import { describeReadError } from "../codecs/unpack.ts";
import type { FileSink } from "./file-sink.ts";
import type { Helpers } from "./helpers.ts";

export type PlainFile = Input & { slice: NonNullable<Input["slice"]>; size: number };

/** Enough for the core to know the format. */
const HEAD_SIZE = 2 ** 20;
/** About what the main engine reads while a helper is starting. */
const HEAD_START = 24 * 2 ** 20;
const SLICE_SIZE = 2 ** 16;
const SLICES_IN_PREVIEW = 96;

export async function feedRange(sink: FileSink, file: PlainFile, from: number, to: number): Promise<void> {
  let offset = from;
  for await (const chunk of withInputErrors(file.slice(from, to - from), describeReadError)) {
    sink.feed(chunk);
    offset += chunk.length;
    file.reached?.(offset);
  }
}

/** `count` slices, evenly spaced between `start` and the end, without the pieces of records at their edges. */
function recordsThrough(
  sink: FileSink,
  file: PlainFile,
  start: number,
  count: number,
): Promise<{ at: number; bytes: Uint8Array }[]> {
  async function recordsAt(offset: number): Promise<{ at: number; bytes: Uint8Array }[]> {
    const chunks: Uint8Array[] = [];
    for await (const chunk of withInputErrors(file.slice(offset, SLICE_SIZE), describeReadError))
      chunks.push(new Uint8Array(chunk));
    const bytes = joined(chunks);
    const [from, to] = sink.wholeRecordsIn(bytes);
    return from === undefined ? [] : [{ at: offset + from, bytes: bytes.subarray(from, to) }];
  }
  const step = (file.size - start) / (count + 1);
  const offsets = Array.from({ length: count }, (_, index) => Math.round(start + (index + 1) * step));
  return Promise.all(offsets.map(recordsAt)).then((slices) => slices.flat());
}

export async function feedWhole(sink: FileSink, file: PlainFile, helpers: Helpers | undefined): Promise<void> {
  const shared = file.handle === undefined ? undefined : { name: file.name, handle: file.handle, size: file.size };
  const count = (shared && helpers?.partCountFor(shared)) ?? 1;
  // To the very end, in case the file has grown.
  if (!shared || !helpers || count === 1) return feedRange(sink, file, 0, Infinity);
  await feedRange(sink, file, 0, HEAD_SIZE);
  const starts = (await recordsThrough(sink, file, HEAD_START, count - 1)).map(({ at }) => at);
  const parts = starts.map((start, index): [number, number] => [start, starts[index + 1] ?? Infinity]);
  const ids = helpers.assignParts(shared, parts);
  await feedRange(sink, file, HEAD_SIZE, starts[0] ?? Infinity);
  for (const [index, [from, to]] of parts.entries()) {
    const sent = await helpers.resultOf(ids[index] ?? -1);
    if (sent && sink.add("part", sent)) file.reached?.(Math.min(to, file.size));
    else await feedRange(sink, file, from, to);
  }
}

/** Feeds slices from all through a file. False if its format cannot be cut. */
export async function feedSlices(sink: FileSink, file: PlainFile): Promise<boolean> {
  await feedRange(sink, file, 0, HEAD_SIZE);
  const slices = await recordsThrough(sink, file, 0, SLICES_IN_PREVIEW);
  // The head only showed how to cut. It would outweigh the slices.
  sink.begin(file.name);
  for (const { bytes } of slices) sink.feed(bytes);
  return slices.length > 0;
}
