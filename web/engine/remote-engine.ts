import gzippedWasm from "built:wasm";
import workerSource from "built:worker";
import { asFlameletError, FlameletError } from "./errors.ts";
import type { Answer, Method, Methods, Request, Response as WorkerResponse } from "./protocol.ts";

let compiled: Promise<WebAssembly.Module> | undefined;
let workerUrl: string | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(gzippedWasm);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const wasm = new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await wasm.arrayBuffer());
}

interface Waiting {
  resolve(value: unknown): void;
  reject(fault: FlameletError): void;
}

/**
 * An Engine in a worker of its own. Wasm memory never shrinks, so ending the worker is how a file is closed, and
 * how a load is cancelled.
 */
export class RemoteEngine {
  onProgress: (fraction: number) => void = () => {};

  private worker: Worker | undefined;
  private readonly started: Promise<void>;
  private readonly waiting = new Map<number, Waiting>();
  private nextId = 0;
  private endedBy: FlameletError | undefined;

  constructor() {
    this.started = this.start().catch((fault) => this.end(asFlameletError(fault)));
  }

  private async start(): Promise<void> {
    // From file://, Chromium makes a classic worker from a blob but refuses a module one.
    workerUrl ??= URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
    this.worker = new Worker(workerUrl, { name: "flamelet" });
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = (event) => this.end(asFlameletError(event.message ?? "its worker did not start"));
    compiled ??= compile();
    this.send({ module: await compiled });
  }

  /** Calls are answered in the order that they are made. */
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
    if ("progress" in response) {
      this.onProgress(response.progress);
      return;
    }
    const waiting = this.waiting.get(response.id);
    this.waiting.delete(response.id);
    if ("fault" in response) waiting?.reject(new FlameletError(response.fault.code, response.fault.message));
    else waiting?.resolve(response.value);
  }

  private end(cause: FlameletError): void {
    this.endedBy ??= cause;
    this.worker?.terminate();
    for (const { reject } of this.waiting.values()) reject(cause);
    this.waiting.clear();
  }
}
