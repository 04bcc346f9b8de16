// How a worker reads files. In WebKit, a worker of a page at a file: URL cannot read any Blob, so the page reads them for it.
import { type BlobReader, chunksOfBlob } from "../codecs/chunks.ts";
import { messageOf } from "./errors.ts";

const CHUNK_SIZE = 4 * 2 ** 20;

export interface ReadRequest {
  blob: Blob;
  port: MessagePort;
}

/** In the page. It answers with the bytes, or with an error's message. */
export function readForWorker({ blob, port }: ReadRequest): void {
  blob.arrayBuffer().then(
    (bytes) => port.postMessage(bytes, [bytes]),
    (fault) => port.postMessage(messageOf(fault)),
  );
}

const readThroughPage: BlobReader = async function* (blob) {
  for (let offset = 0; offset < blob.size; offset += CHUNK_SIZE) {
    const { port1, port2: port } = new MessageChannel();
    postMessage({ blob: blob.slice(offset, offset + CHUNK_SIZE), port }, { transfer: [port] });
    const { data } = await new Promise<MessageEvent<ArrayBuffer | string>>((resolve) => {
      port1.onmessage = resolve;
    });
    port1.close();
    if (typeof data === "string") throw new Error(data);
    yield new Uint8Array(data);
  }
};

/** Chromium collects a reader that only its own pending read refers to, and that read then never ends. */
const openReaders = new Set<ReadableStreamBYOBReader>();

/** Reading into one buffer opens a large file of lines a fifth sooner in Chromium. Safari cannot. */
const readReusing: BlobReader = async function* (blob, mayReuse) {
  if (!mayReuse || blob.size === 0) return yield* chunksOfBlob(blob);
  const reader = blob.stream().getReader({ mode: "byob" });
  openReaders.add(reader);
  try {
    let next = await reader.read(new Uint8Array(Math.min(blob.size, CHUNK_SIZE)));
    for (; !next.done; next = await reader.read(new Uint8Array(next.value.buffer))) yield next.value;
  } finally {
    openReaders.delete(reader);
    reader.cancel().catch(() => {});
  }
};

/** In the worker. */
export async function blobReader(): Promise<BlobReader> {
  const blob = new Blob(["?"]);
  const works = (attempt: () => unknown) =>
    Promise.resolve()
      .then(attempt)
      .then(
        () => true,
        () => false,
      );
  if (!(await works(() => blob.arrayBuffer()))) return readThroughPage;
  return (await works(() => blob.stream().getReader({ mode: "byob" }))) ? readReusing : chunksOfBlob;
}
