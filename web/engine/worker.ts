import type { BlobReader, Chunks } from "../codecs/chunks.ts";
import { gunzip } from "../codecs/gunzip.ts";
import type { Summary } from "../core/types.ts";
import { Engine } from "./engine.ts";
import { asFlameletError } from "./errors.ts";
import { openStored, type Stored, sizeOf } from "./file-set.ts";
import { blobReader } from "./page-reader.ts";
import { dispatch, type Method, type Methods, type Request, type Response } from "./protocol.ts";
import { USUAL_VIEWPORT, warmUp } from "./warm-up.ts";

let engine: Promise<[Engine, BlobReader]>;
let isFirstView = false;

function respond(response: Response, transfer: Transferable[] = []): void {
  postMessage(response, { transfer });
}

function open(ready: Engine, readBlob: BlobReader, sources: readonly Stored[], baseCount: number): Promise<Summary> {
  const size = sizeOf(sources);
  let read = 0;
  let reportedAt = performance.now();
  async function* withProgress(file: File): Chunks {
    const end = read + file.size;
    try {
      for await (const chunk of readBlob(file)) {
        yield chunk;
        read += chunk.length;
        if (performance.now() - reportedAt < 100 && read < size) continue;
        reportedAt = performance.now();
        respond({ progress: read / size });
      }
    } finally {
      // A folder's file that is skipped is not read to its end.
      read = end;
    }
  }
  return openStored(ready, sources, baseCount, withProgress, readBlob);
}

function buffersIn(value: unknown): Transferable[] {
  return Object.values(value ?? {}).flat().flatMap((member) => (ArrayBuffer.isView(member) ? [member.buffer] : []));
}

async function answer(id: number, method: Method, args: unknown[]): Promise<void> {
  try {
    const [ready, readBlob] = await engine;
    const value =
      method === "open"
        ? await open(ready, readBlob, ...(args as Parameters<Methods["open"]>))
        : dispatch(ready, method, args, readBlob);
    // Waiting for a value that is at hand would let a later question be answered first.
    const settled = value instanceof Promise ? await value : value;
    respond({ id, value: settled }, buffersIn(settled));
    // Lays out the first picture while the page is still measuring its canvas.
    if (method === "apply" && isFirstView) ready.picture(0, USUAL_VIEWPORT);
    isFirstView = method === "open";
  } catch (fault) {
    const { code, message } = asFlameletError(fault);
    respond({ id, fault: { code, message } });
  }
}

let isIdle = true;

addEventListener("message", ({ data: request }: MessageEvent<Request>) => {
  if (!("module" in request)) {
    isIdle = false;
    return void answer(request.id, request.method, request.args);
  }
  engine = Promise.all([Engine.create(request.module, gunzip), blobReader()]);
  // It is only for speed, so its failing is no one's concern.
  if (request.warmsUp)
    Engine.create(request.module, gunzip)
      .then((other) => warmUp(other, () => isIdle))
      .catch(() => {});
});
