import type { BlobReader } from "../codecs/chunks.ts";
import { type Gunzip, gunzip } from "../codecs/gunzip.ts";
import type { Summary } from "../core/types.ts";
import { Engine } from "./engine.ts";
import { asFlameletError } from "./errors.ts";
import { inputOfFile, openStored } from "./file-set.ts";
import { doJobs } from "./helper-jobs.ts";
import type { HelperHost } from "./helpers.ts";
import { gunzipAside, inflateFor } from "./inflating-helper.ts";
import { blobReader } from "./page-reader.ts";
import { dispatch, type HelperRequest, type Method, type Methods, type Request, type Response } from "./protocol.ts";
import { USUAL_VIEWPORT, warmUp } from "./warm-up.ts";

let engine: Promise<[Engine, BlobReader]>;
let isFirstView = false;

function respond(response: Response, transfer: Transferable[] = []): void {
  postMessage(response, { transfer });
}

const helperHost: HelperHost = {
  cores: () => navigator.hardwareConcurrency,
  coresDelivering: 1,
  // Only Chromium says how much memory there is, and at most 8 GB.
  spareMemory: () => (Reflect.get(navigator, "deviceMemory") ?? 4) * 0.4e9,
  start(jobs, onNews) {
    const { port1, port2: port } = new MessageChannel();
    port1.onmessage = ({ data }) => onNews(data);
    respond({ jobs, port }, [port]);
    return () => {
      port1.close();
      respond({ endsHelpers: true });
    };
  },
  // Reading a Blob already yields to the event loop.
  turn: async () => {},
};

const gunzipHelped: Gunzip = (compressed) =>
  gunzipAside(compressed, (port) => respond({ jobs: "inflate", port }, [port]));

function open(
  ready: Engine,
  readBlob: BlobReader,
  ...[sources, baseCount, wantsPreview]: Parameters<Methods["open"]>
): Promise<Summary> {
  let reportedAt = performance.now();
  function onProgress(progress: number): void {
    if (performance.now() - reportedAt < 100 && progress < 1) return;
    reportedAt = performance.now();
    respond({ progress });
  }
  const onPreview = (preview: Uint8Array<ArrayBuffer>) => respond({ preview }, [preview.buffer]);
  return openStored(ready, sources, baseCount, readBlob, onProgress, wantsPreview ? onPreview : undefined);
}

async function help(module: WebAssembly.Module, { jobs, port }: HelperRequest): Promise<void> {
  if (jobs === "inflate") return inflateFor(port);
  const [own, readBlob] = await Promise.all([Engine.create(module, gunzip), blobReader()]);
  await doJobs(
    own,
    jobs,
    ({ handle }) => inputOfFile(handle as File, readBlob),
    (news, transfer) => port.postMessage(news, transfer),
  );
}

function buffersIn(value: unknown): Transferable[] {
  return Object.values(value ?? {})
    .flat()
    .flatMap((member) => (ArrayBuffer.isView(member) ? [member.buffer] : []));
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
  if ("jobs" in request) return void help(request.module, request).catch(() => {});
  engine = Promise.all([
    Engine.create(request.module, navigator.hardwareConcurrency > 1 ? gunzipHelped : gunzip, helperHost),
    blobReader(),
  ]);
  // It is only for speed, so its failing is no one's concern.
  if (request.warmsUp)
    warmUp(
      () => Engine.create(request.module, gunzip),
      () => isIdle,
    ).catch(() => {});
});
