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

function unwrap<Value>(reply: Reply<Value>): Value {
  if (reply.fault) throw new FlameletError(reply.fault.code, reply.fault.message);
  return reply.value;
}

/** One instance of the module, typed, on the calling thread. Its memory is freed with it, and not before. */
export class Engine {
  private constructor(
    private readonly native: NativeEngine,
    private readonly gunzip: Gunzip,
  ) {}

  static async create(module: WebAssembly.Module, gunzip: Gunzip): Promise<Engine> {
    const bindings = await new Promise<Bindings>((resolve, reject) => {
      createModule({
        instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done, reject),
      }).then(resolve, reject);
    });
    return new Engine(new bindings.Engine(compilePattern), gunzip);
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
    this.native.beginFile(wellFormed(name));
    const warn = this.native.warn.bind(this.native);
    for await (const chunk of await unpacked(chunks, { gunzip: this.gunzip, warn })) {
      for (let start = 0; start < chunk.length; start += LARGEST_FEED) {
        const part = chunk.subarray(start, start + LARGEST_FEED);
        unwrap(this.native.inbox(part.length)).set(part);
        unwrap(this.native.feed(part.length));
      }
    }
    unwrap(this.native.endFile());
  }

  /** Asks a question of the table in core/session/questions.cpp. */
  ask<Name extends keyof Questions>(question: Name, ...args: Parameters<Questions[Name]>): ReturnType<Questions[Name]> {
    return JSON.parse(unwrap(this.native.ask(question, jsonOf(args))));
  }

  /** The boxes in a viewport, for the state that was last applied. */
  picture(pane: number, viewport: Viewport): VisibleBoxes {
    const { annotations, ...columns } = unwrap(this.native.picture(pane, viewport));
    return { ...columns, ...JSON.parse(annotations) };
  }

  /** What the command prints: JSON, or text that is safe for a terminal. */
  runCommand(name: keyof CommandResults, { state, limit, style }: CommandRequest): string {
    return unwrap(this.native.runCommand(name, jsonOf(state), limit, choices.Style.indexOf(style)));
  }

  exportAs(kind: ExportKind, state: ViewState, settings: ExportSettings): Exported {
    return unwrap(this.native.exportAs(choices.ExportKind.indexOf(kind), jsonOf(state), jsonOf(settings)));
  }
}
