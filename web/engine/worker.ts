import { type Chunks, chunksOf } from "./chunks.ts";
import { Engine } from "./engine.ts";
import { asFlameletError } from "./errors.ts";
import { gunzipOnWeb } from "./gunzip-web.ts";
import type { Method, Request, Response } from "./protocol.ts";
import type { Summary } from "./replies.ts";

let engine: Promise<Engine>;

function respond(response: Response, transfer: Transferable[] = []): void {
  postMessage(response, { transfer });
}

function open(ready: Engine, files: readonly File[]): Promise<Summary> {
  const size = files.reduce((sum, file) => sum + file.size, 0);
  let read = 0;
  let reportedAt = performance.now();
  async function* withProgress(file: File): Chunks {
    for await (const chunk of chunksOf(file.stream())) {
      yield chunk;
      read += chunk.length;
      if (performance.now() - reportedAt < 100 && read < size) continue;
      reportedAt = performance.now();
      respond({ progress: read / size });
    }
  }
  return ready.open(files.map((file) => ({ name: file.name, chunks: withProgress(file) })));
}

function buffersIn(value: unknown): Transferable[] {
  return Object.values(value ?? {}).flatMap((member) => (ArrayBuffer.isView(member) ? [member.buffer] : []));
}

async function answer(id: number, method: Method, args: unknown[]): Promise<void> {
  try {
    const ready = await engine;
    const value = method === "open" ? await open(ready, args[0] as File[]) : Reflect.apply(ready[method], ready, args);
    respond({ id, value }, buffersIn(value));
  } catch (fault) {
    const { code, message } = asFlameletError(fault);
    respond({ id, fault: { code, message } });
  }
}

addEventListener("message", ({ data: request }: MessageEvent<Request>) => {
  if ("module" in request) engine = Engine.create(request.module, gunzipOnWeb);
  else void answer(request.id, request.method, request.args);
});
