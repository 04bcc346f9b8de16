import createModule from "built:glue";
import { type Chunks, InputError, peek } from "../codecs/chunks.ts";
import type { Gunzip } from "../codecs/gunzip.ts";
import { unpacked } from "../codecs/unpack.ts";
import { choices } from "../core/choices.generated.ts";
import type {
  CommandResults,
  Exported,
  ExportKind,
  ExportSettings,
  OutputOptions,
  Questions,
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

/** The files of a folder. */
export interface Folder {
  name: string;
  members: AsyncIterable<Input>;
}

/** What differs between platforms in reading a file. */
export interface Codecs {
  gunzip: Gunzip;
  /** The files in an archive, or undefined if a file that starts like this is none. */
  membersOf?(head: Uint8Array, chunks: Chunks): AsyncIterable<Input> | undefined;
}

export interface CommandRequest extends Partial<OutputOptions> {
  state: Partial<ViewState>;
}

// A tar archive's mark is in its first block.
const ARCHIVE_HEAD_SIZE = 512;

// Large enough that calls cost nothing, small enough to be parsed while still in the cache.
const LARGEST_FEED = 256 * 1024;

/** Half of a surrogate pair has no UTF-8 form, so the core would refuse it or store invalid bytes. */
const wellFormed = (text: string) => text.replace(/\p{Surrogate}/gu, "\uFFFD");

const jsonOf = (value: unknown) =>
  JSON.stringify(value, (_, member) => (typeof member === "string" ? wellFormed(member) : member));

function withName(name: string, fault: unknown): unknown {
  if (fault instanceof InputError) return new FlameletError("bad-input", `${name}: ${fault.message}`);
  if (fault instanceof FlameletError) fault.message = `${name}: ${fault.message}`;
  return fault;
}

const naming = <Value>(name: string, read: () => Promise<Value>) =>
  read().catch((fault) => Promise.reject(withName(name, fault)));

async function* inArchive(archive: string, members: AsyncIterable<Input>): AsyncIterable<Input> {
  try {
    for await (const { name, chunks } of members) yield { name: `${archive}/${name.replace(/^\.?\//, "")}`, chunks };
  } catch (fault) {
    throw withName(archive, fault);
  }
}

interface Started {
  bindings: Bindings;
  instance: WebAssembly.Instance;
}

/** One instance of the module, typed, on the calling thread. Its memory is freed with it, and not before. */
export class Engine {
  private constructor(
    private readonly native: NativeEngine,
    private readonly memory: MemoryWatch,
    private readonly codecs: Codecs,
  ) {}

  static async create(module: WebAssembly.Module, codecs: Codecs): Promise<Engine> {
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
    return new Engine(new bindings.Engine(compilePattern), new MemoryWatch(memory as WebAssembly.Memory), codecs);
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

  /** Reads a file, or those in a folder or an archive, and returns how many. An error's message starts with a name. */
  async add(source: Input | Folder): Promise<number> {
    const members = "members" in source ? source.members : await naming(source.name, () => this.read(source, true));
    if (!members) return 1;
    let count = 0;
    for await (const member of members) count += (await this.addMember(member)) ? 1 : 0;
    if (count === 0) throw new FlameletError("bad-input", `${source.name}: It holds no recording that Flamelet reads.`);
    return count;
  }

  /** Returns false if the file is no recording. One that is damaged is still an error. */
  private async addMember(member: Input): Promise<boolean> {
    const isSkipped = () => this.ask("skipIfNoRecording", member.name);
    return naming(member.name, () =>
      this.read(member, false).then(
        () => !isSkipped(),
        (fault) => {
          if (fault instanceof FlameletError && fault.code === "bad-input" && isSkipped()) return false;
          throw fault;
        },
      ),
    );
  }

  /** Feeds a file to the core, or returns its members if it is an archive. */
  private async read({ name, chunks }: Input, mayBeArchive: boolean): Promise<AsyncIterable<Input> | undefined> {
    this.attempt(() => this.native.beginFile(wellFormed(name)));
    const warn: NativeEngine["warn"] = (...args) => this.attempt(() => this.native.warn(...args));
    const { head, all } = await peek(await unpacked(chunks, { gunzip: this.codecs.gunzip, warn }), ARCHIVE_HEAD_SIZE);
    const members = mayBeArchive ? this.codecs.membersOf?.(head, all) : undefined;
    if (members) return inArchive(name, members);
    for await (const chunk of all) {
      for (let start = 0; start < chunk.length; start += LARGEST_FEED) {
        const part = chunk.subarray(start, start + LARGEST_FEED);
        this.replyTo(() => this.native.inbox(part.length)).set(part);
        this.replyTo(() => this.native.feed(part.length));
      }
    }
    this.replyTo(() => this.native.endFile());
    return undefined;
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

  exportAs(kind: ExportKind, state: ViewState, settings: ExportSettings): Exported {
    return this.replyTo(() => this.native.exportAs(choices.ExportKind.indexOf(kind), jsonOf(state), jsonOf(settings)));
  }
}
