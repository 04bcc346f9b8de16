import { readFile } from "node:fs/promises";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { chunksOf, type Gunzip } from "../engine/chunks.ts";
import type { Connection, Host } from "../engine/connection.ts";
import { Engine, type Input } from "../engine/engine.ts";
import { asFlameletError, FlameletError } from "../engine/errors.ts";
import type { Answer, Method, Methods } from "../engine/protocol.ts";
import type { Summary } from "../engine/replies.ts";

export const CHUNK_SIZE = 1024 * 1024;

/** zlib inflates on another thread while the engine parses. Errors come out of the stream that is returned. */
const gunzip: Gunzip = (compressed) => pipeline(compressed, createGunzip({ chunkSize: CHUNK_SIZE }), () => {});

// The command and the library are in neighbouring folders.
const besideLibrary = (name: string) => new URL(`../lib/${name}`, import.meta.url);

let compiled: Promise<WebAssembly.Module> | undefined;

/** An Engine on the calling thread. Its memory goes when it is disposed and then collected. */
export class LocalEngine implements Connection {
  private engine: Promise<Engine> | undefined;
  private endedBy = new FlameletError("cancelled", "The engine was closed.");

  constructor() {
    compiled ??= readFile(besideLibrary("engine.wasm")).then((bytes) => WebAssembly.compile(bytes));
    this.engine = compiled.then((module) => Engine.create(module, gunzip));
    this.engine.catch(() => {});
  }

  async use<Value>(work: (engine: Engine) => Value): Promise<Awaited<Value>> {
    try {
      const engine = await this.engine;
      if (!engine) throw this.endedBy;
      return await work(engine);
    } catch (fault) {
      const cause = asFlameletError(fault);
      if (cause.isFatal) Object.assign(this, { engine: undefined, endedBy: cause });
      throw cause;
    }
  }

  async read(inputs: AsyncIterable<Input> | Input[], baseCount: number): Promise<Summary> {
    for await (const input of inputs) await this.use((engine) => engine.add(input));
    return this.use((engine) => engine.open(baseCount));
  }

  call<Name extends Method>(method: Name, ...args: Parameters<Methods[Name]>): Promise<Answer<Name>> {
    return this.use((engine) => {
      if (method !== "open") return Reflect.apply(engine[method], engine, args);
      const [files, baseCount] = args as Parameters<Methods["open"]>;
      return this.read(
        files.map((file) => ({ name: file.name, chunks: chunksOf(file.stream()) })),
        baseCount,
      );
    });
  }

  dispose(): void {
    this.engine = undefined;
  }
}

export const nodeHost: Host<LocalEngine> = {
  connect: () => new LocalEngine(),
  reportRuntime: async () => (await import(besideLibrary("report-runtime.js").href)).default,
};
