import type { Progress, Source } from "../contract/types.ts";
import { asFlameletError, FlameletError } from "../engine/errors.ts";
import { openingState, plainState } from "../engine/opening-state.ts";
import type { Answer, Method, Methods } from "../engine/protocol.ts";
import { RemoteEngine } from "../engine/remote-engine.ts";
import type { Applied, Scene, Summary } from "../engine/replies.ts";
import { completed, emptyState, type ViewState } from "../engine/view-state.ts";
import { placeOf } from "../sources/sources.ts";
import { filesOf } from "../sources/web-files.ts";
import { History } from "./history.ts";
import { oneAtATime } from "./one-at-a-time.ts";

/** What is on the screen: a state, and the engine's answer to that very state. */
export interface Shown extends Applied {
  readonly summary: Summary;
  readonly state: ViewState;
  /** The first of the scenes. */
  readonly scene: Scene;
}

function shownOf(summary: Summary, state: ViewState, applied: Applied): Shown {
  return { ...applied, summary, state, scene: applied.scenes[0] };
}

/** The first `baseCount` of the sources are compared with the rest. */
interface Opening {
  sources: readonly Source[];
  baseCount: number;
}

/** The open files, their engine and the view state with its history. It knows nothing of the DOM. */
export class Workspace {
  shown: Shown | undefined;
  loading: Progress | undefined;
  fault: FlameletError | undefined;
  history = new History(emptyState);
  /** For the file that is on its way, or the first to come. */
  wanted: Partial<ViewState> | undefined;

  private files: readonly File[] = [];
  private baseCount = 0;
  private engine: RemoteEngine | undefined;
  private incoming: { engine: RemoteEngine; abort: AbortController; opening: Opening } | undefined;
  private interrupted: Opening | undefined;
  private spare: RemoteEngine | undefined;
  private replayedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly changed: () => void) {}

  /** The state that was last asked for; `shown` catches up with it. */
  get state(): ViewState {
    return this.history.present;
  }

  /** The files on the new side of a comparison, or else all that are open. */
  get newFiles(): readonly File[] {
    const names = this.state.compare?.new.files;
    if (!names || this.baseCount === 0) return this.files;
    const isSwapped = names.includes(this.shown?.summary.files[0] ?? "");
    return isSwapped ? this.files.slice(0, this.baseCount) : this.files.slice(this.baseCount);
  }

  /** Starts a worker ahead of need, or brings back what `release` closed. */
  wake(): void {
    if (this.interrupted) void this.open(this.interrupted.sources, this.interrupted.baseCount);
    else if (this.shown && !this.engine) void this.reopen(this.shown);
    else if (!this.engine) this.spare ??= new RemoteEngine();
  }

  /** Ends every worker. The files and the state are kept. */
  release(): void {
    const opening = this.incoming?.opening;
    this.cancel();
    if (opening?.sources !== this.files) this.interrupted = opening;
    this.engine?.dispose();
    this.spare?.dispose();
    this.engine = this.spare = undefined;
  }

  /** What was open stays open until the new files have been read, and for good if they cannot be. */
  async open(sources: readonly Source[], baseCount = 0): Promise<void> {
    if (sources.length === baseCount) return;
    const { order, orientation } = this.state;
    const isOpen = await this.load({ sources, baseCount }, (summary) => {
      const { wanted = {} } = this;
      this.wanted = undefined;
      return completed(wanted, { ...openingState(summary), ...(!summary.cover && { order, orientation }) });
    });
    if (isOpen && this.shown) this.history = new History(this.shown.state);
    if (isOpen && this.wanted) this.set(this.wanted);
    this.changed();
  }

  cancel(): void {
    this.incoming?.engine.dispose();
    this.incoming?.abort.abort();
    this.incoming = this.loading = this.interrupted = undefined;
    this.changed();
  }

  close(): void {
    this.release();
    this.shown = this.fault = this.interrupted = undefined;
    this.files = [];
    this.wake();
  }

  setFault(fault: FlameletError | string | undefined): void {
    this.fault = typeof fault === "string" ? new FlameletError("bad-request", fault) : fault;
    this.changed();
  }

  /** Keys that are left out are as the files open. */
  set(state: Partial<ViewState>): void {
    const isWaiting = !this.shown || this.incoming !== undefined || this.interrupted !== undefined;
    this.wanted = isWaiting ? state : undefined;
    if (this.shown && !isWaiting) this.update(completed(state, openingState(this.shown.summary)));
  }

  /** Changes that name the same run are undone together. */
  update(change: Partial<ViewState>, run?: string): void {
    const state = { ...this.state, ...change };
    if (JSON.stringify(state) === JSON.stringify(this.state)) return;
    this.history.push(state, run);
    this.stateChanged();
  }

  undo(): void {
    this.history.undo();
    this.stateChanged();
  }

  redo(): void {
    this.history.redo();
    this.stateChanged();
  }

  /** Without the comparison, the base's files would be added to the new ones, so they are closed or filtered out. */
  endComparison(): void {
    const { compare, selector } = this.state;
    const names = compare?.new.files;
    if (names && this.baseCount > 0) return void this.open(this.newFiles);
    const pattern = names?.map((name) =>
      name.replace(/[^\w /-]/g, (sign) =>
        sign > "~" ? sign : `\\x${sign.charCodeAt(0).toString(16).padStart(2, "0")}`,
      ),
    );
    const clauses = [selector, pattern && `file=~"${pattern.join("|")}"`];
    this.update({ compare: null, selector: clauses.filter(Boolean).join(", ") });
  }

  /** Resolves once `shown` has caught up with `state`. */
  readonly settle = oneAtATime(async () => {
    const state = this.state;
    if (!this.shown || state === this.shown.state) return;
    const applied = await this.ask("apply", state);
    if (applied) this.shown = shownOf(this.shown.summary, state, applied);
    this.changed();
  });

  /** Undefined if the engine failed, which is dealt with here, or has been replaced since. */
  async ask<Name extends Method>(method: Name, ...args: Parameters<Methods[Name]>): Promise<Answer<Name> | undefined> {
    const engine = this.engine;
    try {
      const answer = await engine?.call(method, ...args);
      return engine === this.engine ? answer : undefined;
    } catch (fault) {
      if (engine === this.engine) this.recover(asFlameletError(fault));
      return undefined;
    }
  }

  /** As `ask`, for a caller that shows a failure itself. */
  async call<Name extends Method>(method: Name, ...args: Parameters<Methods[Name]>): Promise<Answer<Name>> {
    const engine = this.engine;
    if (!engine) throw new FlameletError("cancelled", "No file is open.");
    return engine.call(method, ...args).catch((fault) => {
      if (engine === this.engine && asFlameletError(fault).isFatal) this.recover(asFlameletError(fault));
      throw fault;
    });
  }

  private stateChanged(): void {
    this.changed();
    void this.settle();
  }

  /** A view that does not fit the files is no reason not to show them. */
  private async showFirst(engine: RemoteEngine, summary: Summary, state: ViewState): Promise<Shown> {
    try {
      return shownOf(summary, state, await engine.call("apply", state));
    } catch (fault) {
      if (asFlameletError(fault).code !== "bad-request") throw fault;
      this.fault = asFlameletError(fault);
      const plain = plainState(summary);
      return shownOf(summary, plain, await engine.call("apply", plain));
    }
  }

  private async load(opening: Opening, stateFor: (summary: Summary) => ViewState): Promise<boolean> {
    this.cancel();
    const engine = this.spare ?? new RemoteEngine();
    const incoming = { engine, opening, abort: new AbortController() };
    const { signal } = incoming.abort;
    this.spare = this.fault = undefined;
    this.incoming = incoming;
    const onProgress = (progress: Progress) => {
      if (signal.aborted) return;
      this.loading = progress;
      this.changed();
    };
    onProgress({ name: opening.sources.map(nameOf).join(", "), fraction: 0 });
    try {
      const files = await filesOf(opening.sources, { signal, onProgress });
      engine.onProgress = (fraction) => onProgress({ name: files.map(nameOf).join(", "), fraction });
      const summary = await engine.call("open", files, opening.baseCount);
      const shown = await this.showFirst(engine, summary, stateFor(summary));
      signal.throwIfAborted();
      this.engine?.dispose();
      Object.assign(this, { shown, engine, files, baseCount: opening.baseCount });
      return true;
    } catch (fault) {
      engine.dispose();
      if (!signal.aborted) this.fault = asFlameletError(fault);
      return false;
    } finally {
      if (!signal.aborted) this.incoming = this.loading = undefined;
    }
  }

  private async reopen({ state }: Shown, cause?: FlameletError): Promise<void> {
    this.history.rollBackTo(state);
    const isOpen = await this.load({ sources: this.files, baseCount: this.baseCount }, () => state);
    if (isOpen && cause) this.fault = new FlameletError(cause.code, `${cause.message} The last view was brought back.`);
    if (isOpen && this.wanted) this.set(this.wanted);
    this.stateChanged();
  }

  private recover(fault: FlameletError): void {
    if (!this.shown) return;
    this.history.rollBackTo(this.shown.state);
    this.setFault(fault);
    if (!fault.isFatal) return;
    this.engine?.dispose();
    this.engine = undefined;
    // If the last good view is itself what fails, replaying it would never end.
    const hasJustReplayed = performance.now() - this.replayedAt < 2000;
    if (this.incoming || hasJustReplayed) return;
    void this.reopen(this.shown, fault).then(() => {
      this.replayedAt = performance.now();
    });
  }
}

function nameOf(source: Source): string {
  const isNamed = typeof source === "object" && source !== null && "name" in source;
  return String((isNamed ? source.name : placeOf(source)) ?? "data").slice(0, 200);
}
