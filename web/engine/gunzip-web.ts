import { chunksOf, type Gunzip } from "./chunks.ts";

export const gunzipOnWeb: Gunzip = (compressed) => {
  const iterator = compressed[Symbol.asyncIterator]();
  const stream = new ReadableStream({
    async pull(controller) {
      const next = await iterator.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    async cancel() {
      await iterator.return?.();
    },
  });
  return chunksOf(stream.pipeThrough(new DecompressionStream("gzip")));
};
