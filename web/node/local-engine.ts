import { readFileSync } from "node:fs";
import { chunksOfBlob, type Input } from "../codecs/chunks.ts";
import type { Connection, Host } from "../engine/connection.ts";
import { Engine } from "../engine/engine.ts";
import { asFlameletError, FlameletError } from "../engine/errors.ts";
import { openStored } from "../engine/file-set.ts";
import type { SharedFile } from "../engine/helpers.ts";
import type { Folder } from "../engine/inputs.ts";
import { type Answer, dispatch, type Method, type Methods } from "../engine/protocol.ts";
import { gunzip } from "./gunzip.ts";
import { nodeHelpers } from "./helper-host.ts";
import { folderAt } from "./source-folder.ts";

// Works from both bundles: dist/cli and dist/lib.
const besideLibrary = (name: string) => new URL(`../lib/${name}`, import.meta.url);

const compile = async () => new WebAssembly.Module(readFileSync(besideLibrary("engine.wasm")));

let compiled: Promise<WebAssembly.Module> | undefined;

/** An Engine on the calling thread. After `dispose`, the garbage collector frees its memory. */
export class LocalEngine implements Connection {
  private engine: Promise<Engine> | undefined;
  private endedBy = new FlameletError("cancelled", "The engine was closed.");

  constructor() {
    compiled ??= compile();
    this.engine = compiled.then((module) =>
      Engine.create(module, gunzip, nodeHelpers(besideLibrary("helper.cjs"), module)),
    );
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

  /** `files` are those of the inputs that helpers may read. */
  async add(inputs: AsyncIterable<Input | Folder>, files: readonly SharedFile[]): Promise<void> {
    const engine = await this.use((ready) => ready);
    await engine.withHelpers(files, async () => {
      for await (const input of inputs) await this.use((ready) => ready.add(input));
    });
  }

  call<Name extends Method>(method: Name, ...args: Parameters<Methods[Name]>): Promise<Answer<Name>> {
    return this.use((engine) => {
      if (method !== "open") return dispatch(engine, method, args);
      const [files, baseCount] = args as Parameters<Methods["open"]>;
      return openStored(engine, files, baseCount, chunksOfBlob);
    }) as Promise<Answer<Name>>;
  }

  dispose(): void {
    this.engine = undefined;
  }
}

export const nodeHost: Host<LocalEngine> = {
  connect: () => new LocalEngine(),
  folderAt,
  reportRuntime: async () => (await import(besideLibrary("report-runtime.js").href)).default,
};
