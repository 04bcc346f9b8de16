// In WebKit, a worker of a page at a file: URL cannot read any Blob, so the page reads them for it.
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

/** In the worker. */
export function blobReader(): Promise<BlobReader> {
  return new Blob(["?"]).arrayBuffer().then(
    () => chunksOfBlob,
    () => readThroughPage,
  );
}
