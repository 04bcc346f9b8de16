import createModule from "built:glue";
import type { Bindings, NativeEngine, Reply } from "./bindings.ts";
import { type Chunks, explained, type Gunzip, unpacked } from "./chunks.ts";
import { FlameletError } from "./errors.ts";
import { compilePattern } from "./patterns/matcher.ts";
import {
  type Applied,
  type Direction,
  directions,
  type Example,
  type Exported,
  type Finding,
  type Histogram,
  type Hit,
  type LabelKey,
  type Pick,
  type Picture,
  type SelectorAdvice,
  type ServiceMap,
  type Summary,
  type TableKind,
  type TablePage,
  type Target,
  type Timeline,
  tableKinds,
  type Viewport,
} from "./replies.ts";
import type { ViewState } from "./view-state.ts";

export interface Input {
  name: string;
  chunks: Chunks;
}

export type Command = "info" | "top" | "tree" | "findings" | "diff" | "trace" | "search";

const styles = ["json", "text", "markdown"] as const;

export interface ReportOptions {
  state: Partial<ViewState>;
  /** 0 is no limit. */
  limit: number;
  style: (typeof styles)[number];
}

// Large enough that calls cost nothing, small enough to be parsed while still in the cache.
const LARGEST_FEED = 256 * 1024;

/** Half of a surrogate pair would cross as bytes that are not UTF-8, and be stored so. */
const wellFormed = (text: string) => new TextDecoder().decode(new TextEncoder().encode(text));

function unwrap<Value>(reply: Reply<Value>): Value {
  if (reply.fault) throw new FlameletError(reply.fault.code, reply.fault.message);
  return reply.value;
}

function parsed<Value>(reply: Reply<string>): Value {
  return JSON.parse(unwrap(reply));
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

  /** A source that fails leaves nothing behind, so it can be tried another way. */
  async add(source: Input): Promise<void> {
    try {
      await this.read(source);
    } catch (fault) {
      if (fault instanceof FlameletError) fault.message = `${source.name}: ${fault.message}`;
      throw fault;
    }
  }

  /** Merges the sources that were added, of which the first `baseCount` will be compared with the rest. */
  open(baseCount = 0): Summary {
    return parsed(this.native.open(baseCount));
  }

  private async read({ name, chunks }: Input): Promise<void> {
    const bytes = explained(
      chunks,
      (cause) => new FlameletError("bad-input", `The file could not be read (${cause}).`),
    );
    this.native.beginFile(wellFormed(name));
    for await (const chunk of await unpacked(bytes, this.gunzip)) {
      for (let start = 0; start < chunk.length; start += LARGEST_FEED) {
        const part = chunk.subarray(start, start + LARGEST_FEED);
        unwrap(this.native.inbox(part.length)).set(part);
        unwrap(this.native.feed(part.length));
      }
    }
    unwrap(this.native.endFile());
  }

  /** What a command of that name prints: JSON, or text that is safe for a terminal. */
  report(command: Command, { state, limit, style }: ReportOptions): string {
    return unwrap(this.native.report(command, JSON.stringify(state), limit, styles.indexOf(style)));
  }

  /** Of the diff that was last reported, as a percentage of its scaled base. */
  hasRegressionAbove(percent: number): boolean {
    return unwrap(this.native.hasRegressionAbove(percent / 100));
  }

  /** The state that was last applied stays so. */
  exportAs(
    format: string,
    state: ViewState,
    { title, note, redact, fills }: { title: string; note: string; redact: boolean; fills: readonly string[] },
  ): Exported {
    return unwrap(
      this.native.exportAs(format, JSON.stringify(state), wellFormed(title), wellFormed(note), redact, fills.join(" ")),
    );
  }

  /** The methods below answer for the state that was last applied. */
  apply(state: ViewState): Applied {
    return parsed(this.native.apply(JSON.stringify(state)));
  }

  picture(pane: number, viewport: Viewport): Picture {
    const { words, ...columns } = unwrap(this.native.picture(pane, viewport));
    return { ...columns, ...JSON.parse(words) };
  }

  pick(pane: number, viewport: Viewport, x: number, row: number): Pick | null {
    return parsed(this.native.pick(pane, viewport, x, row));
  }

  walk(direction: Direction): Target {
    return parsed(this.native.walk(directions.indexOf(direction)));
  }

  hit(index: number): Hit | null {
    return parsed(this.native.hit(index));
  }

  /** Null if the view that was last applied has no such table. */
  table(kind: TableKind, first: number, count: number): TablePage | null {
    return parsed(this.native.table(tableKinds.indexOf(kind), first, count));
  }

  toggleRow(kind: TableKind, row: number): void {
    this.native.toggleRow(tableKinds.indexOf(kind), row);
  }

  openAllRows(kind: TableKind, areOpen: boolean): void {
    this.native.openAllRows(tableKinds.indexOf(kind), areOpen);
  }

  /** In a diff, its regressions and caveats. */
  findings(): Finding[] {
    return parsed(this.native.findings());
  }

  labels(filter: string): LabelKey[] {
    return parsed(this.native.labels(filter));
  }

  checkSelector(text: string): SelectorAdvice {
    return parsed(this.native.checkSelector(text));
  }

  serviceMap(): ServiceMap | null {
    return parsed(this.native.serviceMap());
  }

  histogram(): Histogram | null {
    return parsed(this.native.histogram());
  }

  timeline(): Timeline | null {
    return parsed(this.native.timeline());
  }

  /** Spans behind the selected box of folded traces. */
  examples(): Example[] {
    return parsed(this.native.examples());
  }
}
