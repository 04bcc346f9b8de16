import { createTarDecoder } from "modern-tar";
import { type Chunks, chunksOf, type Input, streamOf } from "./chunks.ts";
import { refuseTooManyEntries } from "./limits.ts";

export async function* tarMembers(archive: Chunks): AsyncIterable<Input> {
  let count = 0;
  for await (const { header, body } of chunksOf(streamOf(archive).pipeThrough(createTarDecoder({ strict: true })))) {
    refuseTooManyEntries(++count);
    // A link has no bytes, and so is listed as skipped.
    if (header.type !== "directory") yield { name: header.name, chunks: chunksOf(body) };
    if (!body.locked) await body.cancel();
  }
}
