// Reads files that are stored as they are, and so can be read at any offset: in parts side by side, and in slices for a
// preview.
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
/** A smaller file is drawn whole not long after its preview would be. */
const LEAST_PREVIEWED = 150e6;
const SLICES_IN_PREVIEW = 64;
const READ_DURING_PREVIEW = 2 ** 26;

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
  await feedRange(sink, file, 0, HEAD_SIZE);
  let fed = HEAD_SIZE;
  const slices =
    file.onPreview && file.size >= LEAST_PREVIEWED ? await recordsThrough(sink, file, 0, SLICES_IN_PREVIEW) : [];
  if (slices.length > 0) {
    file.onPreview?.(joined(slices.map(({ bytes }) => bytes)));
    // Helpers would take the cores from the preview.
    await feedRange(sink, file, fed, READ_DURING_PREVIEW);
    fed = READ_DURING_PREVIEW;
  }
  const count = (file.handle === undefined ? undefined : helpers?.partCountFor(file.size - fed)) ?? 1;
  const starts = (await recordsThrough(sink, file, fed + HEAD_START, count - 1)).map(({ at }) => at);
  // To the very end, in case the file has grown.
  const parts = starts.map((start, index): [number, number] => [start, starts[index + 1] ?? Infinity]);
  const ids = helpers?.assignParts({ name: file.name, handle: file.handle ?? "", size: file.size - fed }, parts) ?? [];
  await feedRange(sink, file, fed, starts[0] ?? Infinity);
  for (const [index, [from, to]] of parts.entries()) {
    const sent = await helpers?.resultOf(ids[index] ?? -1);
    if (sent && sink.add("part", sent)) file.reached?.(Math.min(to, file.size));
    else await feedRange(sink, file, from, to);
  }
}
