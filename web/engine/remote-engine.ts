import { platform } from "built:platform";
import type { Connection, Host } from "./connection.ts";
import { asFlameletError, FlameletError } from "./errors.ts";
import { readForWorker } from "./page-reader.ts";
import type { Answer, HelperRequest, Method, Methods, Request, Response as WorkerResponse } from "./protocol.ts";

let compiled: Promise<WebAssembly.Module> | undefined;

interface Waiting {
  resolve(value: unknown): void;
  reject(fault: FlameletError): void;
}

/**
 * An Engine in a worker of its own. Wasm memory never shrinks, so ending the worker is how a file is closed, and
 * how a load is cancelled.
 */
export class RemoteEngine implements Connection {
  onProgress: (fraction: number) => void = () => {};
  onPreview: (slices: Uint8Array<ArrayBuffer>) => void = () => {};

  private worker: Worker | undefined;
  private module: WebAssembly.Module | undefined;
  private readonly helpers: Worker[] = [];
  private readonly started: Promise<void>;
  private readonly waiting = new Map<number, Waiting>();
  private nextId = 0;
  private endedBy: FlameletError | undefined;

  constructor() {
    this.started = this.start().catch((fault) => this.end(asFlameletError(fault)));
  }

  private async start(): Promise<void> {
    this.worker = platform.startWorker();
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = (event) => this.end(asFlameletError(event.message ?? "its worker did not start"));
    // A failed download is not cached, since the network may be back for the next file.
    const isFirst = compiled === undefined;
    compiled ??= platform.compile();
    const module = await compiled.catch((fault) => {
      compiled = undefined;
      throw fault;
    });
    this.module = module;
    this.send({ module, warmsUp: isFirst });
  }

  async call<Name extends Method>(method: Name, ...args: Parameters<Methods[Name]>): Promise<Answer<Name>> {
    await this.started;
    if (this.endedBy) throw this.endedBy;
    return new Promise((resolve, reject) => {
      const id = this.nextId++;
      this.waiting.set(id, { resolve, reject });
      this.send({ id, method, args });
    });
  }

  dispose(): void {
    this.end(new FlameletError("cancelled", "The engine was closed."));
  }

  private send(request: Request): void {
    this.worker?.postMessage(request);
  }

  private receive(response: WorkerResponse): void {
    if ("progress" in response) return void this.onProgress(response.progress);
    if ("preview" in response) return void this.onPreview(response.preview);
    if ("blob" in response) return void readForWorker(response);
    if ("jobs" in response) return void this.startHelper(response);
    if ("endsHelpers" in response) return void this.endHelpers();
    const waiting = this.waiting.get(response.id);
    this.waiting.delete(response.id);
    if ("fault" in response) waiting?.reject(new FlameletError(response.fault.code, response.fault.message));
    else waiting?.resolve(response.value);
  }

  private startHelper(request: HelperRequest): void {
    if (this.endedBy) return;
    const helper = platform.startWorker();
    helper.onmessage = ({ data }) => readForWorker(data);
    helper.onerror = (event) => event.preventDefault(); // the main worker reads what this one has not begun
    helper.postMessage({ ...request, module: this.module }, [request.port]);
    this.helpers.push(helper);
  }

  private endHelpers(): void {
    for (const helper of this.helpers.splice(0)) helper.terminate();
  }

  private end(cause: FlameletError): void {
    this.endHelpers();
    this.endedBy ??= cause;
    this.worker?.terminate();
    for (const { reject } of this.waiting.values()) reject(cause);
    this.waiting.clear();
  }
}

export const webHost: Host<RemoteEngine> = {
  connect: () => new RemoteEngine(),
  reportRuntime: () => platform.reportRuntime(),
};
