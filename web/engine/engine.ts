import createModule from "built:glue";
import { type Input, joined } from "../codecs/chunks.ts";
import type { Gunzip } from "../codecs/gunzip.ts";
import { gzipped } from "../codecs/gzip.ts";
import { choices } from "../core/choices.generated.ts";
import type {
  CommandResults,
  Exported,
  ExportKind,
  ExportSettings,
  Holds,
  OutputOptions,
  Questions,
  Summary,
  Viewport,
  ViewState,
  VisibleBoxes,
} from "../core/types.ts";
import type { Bindings, NativeEngine, Reply } from "./bindings.ts";
import { FlameletError } from "./errors.ts";
import type { FileSink } from "./file-sink.ts";
import { type HelperHost, Helpers, type Job, type SharedFile } from "./helpers.ts";
import { type Folder, Inputs, type SourcePart } from "./inputs.ts";
import { MemoryWatch } from "./memory.ts";
import { compilePattern } from "./patterns.ts";
import { decodeSourceMap } from "./source-maps.ts";

export interface CommandRequest extends Partial<OutputOptions> {
  state: Partial<ViewState>;
}

// Large enough that calls cost nothing, small enough to be parsed while still in the cache.
const LARGEST_FEED = 256 * 1024;

/** The twin of Session::Handover. */
const HANDOVERS = { file: { send: 0, add: 1 }, part: { send: 2, add: 3 } };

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
  private added: Inputs;
  private opened: Inputs | undefined;

  private constructor(
    private readonly native: NativeEngine,
    private readonly memory: MemoryWatch,
    private readonly gunzip: Gunzip,
    private readonly helpers: Helpers | undefined,
  ) {
    this.added = new Inputs(this.fileSink(), gunzip, helpers);
  }

  static async create(module: WebAssembly.Module, gunzip: Gunzip, helperHost?: HelperHost): Promise<Engine> {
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
    return new Engine(
      new bindings.Engine(compilePattern, decodeSourceMap),
      new MemoryWatch(memory as WebAssembly.Memory),
      gunzip,
      helperHost && new Helpers(helperHost),
    );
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

  private fileSink(): FileSink {
    return {
      begin: (name) => this.attempt(() => this.native.beginFile(wellFormed(name))),
      warn: (...args) => this.attempt(() => this.native.warn(...args)),
      feed: (chunk) => {
        for (let start = 0; start < chunk.length; start += LARGEST_FEED) {
          const part = chunk.subarray(start, start + LARGEST_FEED);
          this.replyTo(() => this.native.inbox(part.length)).set(part);
          this.replyTo(() => this.native.feed(part.length));
        }
      },
      end: () => this.replyTo(() => this.native.endFile()),
      ask: (question, ...args) => this.ask(question, ...args),
      wholeRecordsIn: (bytes) => {
        this.replyTo(() => this.native.inbox(bytes.length)).set(bytes);
        return this.ask("wholeRecords", bytes.length);
      },
      send: (what) => {
        const parts: Uint8Array[] = [];
        const isSent = this.replyTo(() =>
          this.native.handOver(HANDOVERS[what].send, (bytes) => parts.push(bytes.slice())),
        );
        return isSent ? joined(parts) : undefined;
      },
      add: (what, sent) => {
        let offset = 0;
        const fill = (room: Uint8Array) => {
          room.set(sent.subarray(offset, offset + room.length));
          offset += room.length;
        };
        return this.replyTo(() => this.native.handOver(HANDOVERS[what].add, fill));
      },
    };
  }

  /** Runs work that adds these files, in this order. Meanwhile helpers may read some of them, or parts of a large one. */
  async withHelpers(files: readonly SharedFile[], work: () => Promise<void>): Promise<void> {
    this.helpers?.expect(files);
    await work().finally(() => this.helpers?.stop());
  }

  readForAnother(file: Input, part: Job["part"]): Promise<Uint8Array<ArrayBuffer> | undefined> {
    return this.added.readForAnother(file, part);
  }

  /** Reads a file, or those in a folder or an archive but for the members at the positions `leftOut`. */
  add(source: Input | Folder, leftOut: readonly number[] = []): Promise<void> {
    return this.added.add(source, leftOut);
  }

  /** What a file holds, by its start. It is "either" for an archive, and if that does not tell. */
  kindOf(file: Input): Promise<Holds> {
    return this.added.kindOf(file);
  }

  /** The positions of the sources so far that have a recording, and not only attachments. */
  sourcesWithRecordings(): number[] {
    return [...this.added.withRecordings];
  }

  /** Merges what was added. The first `baseCount` sources are the base, with all that is in them. */
  open(baseCount: number): Summary {
    this.opened = this.added;
    this.added = new Inputs(this.fileSink(), this.gunzip, this.helpers);
    return this.ask("open", this.opened.countIn(baseCount));
  }

  /** What to read again for the core to have just these of its inputs, such as a NewSide's. */
  partsWith(inputs: readonly number[]): SourcePart[] {
    return this.opened?.partsWith(inputs) ?? [];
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
  runCommand(name: keyof CommandResults, { state, ...output }: CommandRequest): string {
    return this.replyTo(() => this.native.runCommand(name, jsonOf(state), jsonOf(output)));
  }

  /** A caller on this thread may take each part as it is made, and then gets none back. It must not keep them. */
  exportAs(
    kind: ExportKind,
    state: ViewState,
    settings: ExportSettings,
    onPart?: (part: Uint8Array) => void,
  ): Exported {
    const parts: Exported["parts"] = [];
    const faults: unknown[] = [];
    const write = (part: Uint8Array) => {
      try {
        if (faults.length === 0) onPart ? onPart(part) : parts.push(part.slice());
      } catch (fault) {
        faults.push(fault); // it cannot pass through the module
      }
    };
    const loss = this.replyTo(() =>
      this.native.exportAs(choices.ExportKind.indexOf(kind), jsonOf(state), jsonOf(settings), write),
    );
    if (faults.length > 0) throw faults[0];
    return { parts, loss };
  }

  /** Gzips it here too, which would hold up a page. */
  async exportGzipped(kind: ExportKind, state: ViewState, settings: ExportSettings): Promise<Exported> {
    const { parts, loss } = this.exportAs(kind, state, settings);
    return { parts: [await gzipped(joined(parts))], loss };
  }
}
