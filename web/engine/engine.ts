import createModule from "built:glue";
import { type Chunks, InputError } from "../codecs/chunks.ts";
import type { Gunzip } from "../codecs/gunzip.ts";
import { unpacked } from "../codecs/unpack.ts";
import { choices } from "../core/choices.generated.ts";
import type {
  CommandResults,
  Exported,
  ExportKind,
  ExportSettings,
  Questions,
  Style,
  Viewport,
  ViewState,
  VisibleBoxes,
} from "../core/types.ts";
import type { Bindings, NativeEngine, Reply } from "./bindings.ts";
import { FlameletError } from "./errors.ts";
import { MemoryWatch } from "./memory.ts";
import { compilePattern } from "./patterns.ts";

export interface Input {
  name: string;
  chunks: Chunks;
}

export interface CommandRequest {
  state: Partial<ViewState>;
  /** The most rows. 0 is no limit. */
  limit: number;
  style: Style;
}

// Large enough that calls cost nothing, small enough to be parsed while still in the cache.
const LARGEST_FEED = 256 * 1024;

/** Half of a surrogate pair has no UTF-8 form, so the core would refuse it or store invalid bytes. */
const wellFormed = (text: string) => text.replace(/\p{Surrogate}/gu, "\uFFFD");

const jsonOf = (value: unknown) =>
  JSON.stringify(value, (_, member) => (typeof member === "string" ? wellFormed(member) : member));

interface Started {
  bindings: Bindings;
  instance: WebAssembly.Instance;
}

/** One instance of the module, typed, on the calling thread. Its memory is freed with it, and not before. */
export class Engine {
  private constructor(
    private readonly native: NativeEngine,
    private readonly memory: MemoryWatch,
    private readonly gunzip: Gunzip,
  ) {}

  static async create(module: WebAssembly.Module, gunzip: Gunzip): Promise<Engine> {
    const { bindings, instance } = await new Promise<Started>((resolve, reject) => {
      let started: Promise<WebAssembly.Instance>;
      createModule({
        instantiateWasm: (imports, done) => {
          started = WebAssembly.instantiate(module, imports);
          started.then(done, reject);
        },
      }).then(async (bindings) => resolve({ bindings, instance: await started }), reject);
    });
    const memory = Object.values(instance.exports).find((one) => one instanceof WebAssembly.Memory);
    return new Engine(new bindings.Engine(compilePattern), new MemoryWatch(memory as WebAssembly.Memory), gunzip);
  }

  /** Every call to the module goes through this, since even passing it a string can run out of memory. */
  private attempt<Value>(call: () => Value): Value {
    try {
      return call();
    } catch (fault) {
      throw this.memory.isCauseOf(fault) ? this.memory.error() : fault;
    }
  }

  private replyTo<Value>(call: () => Reply<Value>): Value {
    const reply = this.attempt(call);
    if (reply.fault) throw new FlameletError(reply.fault.code, reply.fault.message);
    return reply.value;
  }

  /** Reads one file. The message of an error starts with its name. */
  async add(source: Input): Promise<void> {
    try {
      await this.read(source);
    } catch (fault) {
      if (fault instanceof InputError) throw new FlameletError("bad-input", `${source.name}: ${fault.message}`);
      if (fault instanceof FlameletError) fault.message = `${source.name}: ${fault.message}`;
      throw fault;
    }
  }

  private async read({ name, chunks }: Input): Promise<void> {
    this.attempt(() => this.native.beginFile(wellFormed(name)));
    const warn: NativeEngine["warn"] = (...args) => this.attempt(() => this.native.warn(...args));
    for await (const chunk of await unpacked(chunks, { gunzip: this.gunzip, warn })) {
      for (let start = 0; start < chunk.length; start += LARGEST_FEED) {
        const part = chunk.subarray(start, start + LARGEST_FEED);
        this.replyTo(() => this.native.inbox(part.length)).set(part);
        this.replyTo(() => this.native.feed(part.length));
      }
    }
    this.replyTo(() => this.native.endFile());
  }

  /** Asks a question of the table in core/session/questions.cpp. */
  ask<Name extends keyof Questions>(question: Name, ...args: Parameters<Questions[Name]>): ReturnType<Questions[Name]> {
    return JSON.parse(this.replyTo(() => this.native.ask(question, jsonOf(args))));
  }

  /** The boxes in a viewport, for the state that was last applied. */
  picture(pane: number, viewport: Viewport): VisibleBoxes {
    const { annotations, ...columns } = this.replyTo(() => this.native.picture(pane, viewport));
    return { ...columns, ...JSON.parse(annotations) };
  }

  /** What the command prints: JSON, or text that is safe for a terminal. */
  runCommand(name: keyof CommandResults, { state, limit, style }: CommandRequest): string {
    return this.replyTo(() => this.native.runCommand(name, jsonOf(state), limit, choices.Style.indexOf(style)));
  }

  exportAs(kind: ExportKind, state: ViewState, settings: ExportSettings): Exported {
    return this.replyTo(() => this.native.exportAs(choices.ExportKind.indexOf(kind), jsonOf(state), jsonOf(settings)));
  }
}
