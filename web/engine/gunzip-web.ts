import { Gunzip as Inflater } from "fflate";
import { type Chunks, chunksOf, type Gunzip, streamOf } from "./chunks.ts";

/** The platform's is fast, but fails on a file of several members, as `cat a.gz b.gz` and bgzip write. */
export const gunzipNatively: Gunzip = (compressed) =>
  chunksOf(streamOf(compressed).pipeThrough(new DecompressionStream("gzip")));

/** Where each member of a gzip file starts. Nothing but inflating can tell, and damage ends the search. */
export async function findMembers(file: Blob): Promise<number[]> {
  const starts = [0];
  const inflater = new Inflater(() => {});
  inflater.onmember = (offset) => starts.push(offset);
  const step = 16 * 1024; // bounds what one push can inflate to
  try {
    for await (const chunk of chunksOf(file.stream())) {
      for (let at = 0; at < chunk.length; at += step) inflater.push(chunk.subarray(at, at + step));
    }
  } catch {
    // Reading the last member will say what is wrong with it.
  }
  return starts;
}

/** Each member goes through the platform, which unlike fflate verifies its checksum. */
export async function* gunzipMembers(file: Blob, starts: readonly number[]): Chunks {
  for (const [index, start] of starts.entries())
    yield* gunzipNatively(chunksOf(file.slice(start, starts[index + 1]).stream()));
}
