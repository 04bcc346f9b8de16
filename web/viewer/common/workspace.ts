import type { Progress, Source } from "../../contract/types.ts";
import type { Applied, PaneInfo, Summary, ViewState } from "../../core/types.ts";
import type { Connection } from "../../engine/connection.ts";
import { asFlameletError, FlameletError } from "../../engine/errors.ts";
import { asFileSet, FileSet, type Stored } from "../../engine/file-set.ts";
import type { Answer, Method, Methods } from "../../engine/protocol.ts";
import { RemoteEngine } from "../../engine/remote-engine.ts";
import { placeOf } from "../../sources/sources.ts";
import { filesOf, type WebSource } from "../../sources/web-files.ts";
import { openingState, plainState } from "../../state/opening-state.ts";
import { completed, emptyState } from "../../state/view-state.ts";
import { History } from "./history.ts";
import { oneAtATime } from "./one-at-a-time.ts";
import { ScopedKeys } from "./scoped-keys.ts";

/** A view state together with the engine's reply to it. */
export interface RenderedState extends Applied {
  readonly summary: Summary;
  readonly state: ViewState;
  /** The first pane: the only one, the callees, or the new side. */
  readonly pane: PaneInfo;
}

function renderedState(summary: Summary, state: ViewState, applied: Applied): RenderedState {
  return { ...applied, summary, state, pane: applied.panes[0] as PaneInfo };
}

/** The first `baseCount` of the sources are compared with the rest. */
interface Opening<Kind extends WebSource = WebSource> {
  sources: readonly Kind[];
  baseCount: number;
}

/** A step of undo. Compare and End comparison change the files as well as the state. */
interface Step {
  files: Opening<Stored>;
  state: ViewState;
}

/** A change of the state; or other files, with a function that works out their state once they are read. */
type Transition = { change: Partial<ViewState> } | (Opening & { stateFor: StateFor });

/** Without a state, the files are not opened after all. */
type StateFor = (engine: Connection, summary: Summary) => ViewState | Promise<ViewState | undefined>;

const NO_FILES: Opening<Stored> = { sources: [], baseCount: 0 };

/** The open files, their engine and the view state with its history. It knows nothing of the DOM. */
export class Workspace {
  shown: RenderedState | undefined;
  loading: Progress | undefined;
  fault: FlameletError | undefined;
  /** Says what became of a drop, where that is not plain. */
  notice: string | undefined;
  history = new History<Step>({ files: NO_FILES, state: emptyState });
  /** The state to apply to the file that is loading, or to the first one that is opened. */
  wanted: Partial<ViewState> | undefined;
  /** A state from outside. Nothing is rendered from it until the engine has parsed it. */
  unchecked: ViewState | undefined;
  /** Each asks the engine for something right behind `apply`. The state waits for them, so one frame shows it all. */
  readonly prefetchers = new Set<(state: ViewState) => Promise<void>>();

  /** A step of undo that is being worked out, or is reading its files. Changes that come meanwhile wait for it. */
  private stepping: Promise<unknown> | undefined;
  private shownStep = this.history.present;
  private readonly scopedKeys = new ScopedKeys();
  private engine: RemoteEngine | undefined;
  private incoming:
    | { engine: RemoteEngine; abort: AbortController; opening: Opening; isNewDocument: boolean }
    | undefined;
  private interrupted: Opening | undefined;
  private spare: RemoteEngine | undefined;
  private replayedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly changed: () => void) {}

  /** The state that was last asked for; `shown` catches up with it. */
  get state(): ViewState {
    return this.history.present.state;
  }

  /** The open files that hold these of the core's inputs. Of a folder or an archive, that may be only some members. */
  async filesAt(inputs: readonly number[]): Promise<Stored[] | undefined> {
    const sets = this.shownStep.files.sources.map(asFileSet);
    return (await this.ask("partsWith", inputs))?.map(({ source, leftOut }) => {
      const { name, contents } = sets[source] as FileSet;
      return new FileSet(name, contents, leftOut);
    });
  }

  /** Starts a spare worker, or reopens the files that `release` closed. */
  wake(): void {
    if (this.interrupted) void this.open(this.interrupted.sources, this.interrupted.baseCount);
    else if (this.shown && !this.engine) void this.reopen();
    else if (!this.engine) this.spare ??= new RemoteEngine();
  }

  /** Ends every worker. The files and the state are kept. */
  release(): void {
    const interrupted = this.incoming?.isNewDocument ? this.incoming.opening : undefined;
    this.cancel();
    this.interrupted = interrupted;
    this.engine?.dispose();
    this.spare?.dispose();
    this.engine = this.spare = undefined;
  }

  /** Opens other files, with a new history. The old ones stay open until then, and for good if reading fails. */
  async open(sources: readonly WebSource[], baseCount = 0): Promise<void> {
    if (sources.length === baseCount) return;
    const { order, orientation } = this.state;
    const stateFor = (_: Connection, summary: Summary) => {
      const { wanted = {} } = this;
      this.wanted = undefined;
      return completed(wanted, { ...openingState(summary), ...(!summary.header && { order, orientation }) });
    };
    await this.load({ sources, baseCount }, stateFor);
  }

  /** Looks at files with a spare engine, before they are opened. Undefined if that fails, or is cancelled. */
  async examine<Value>(
    sources: readonly WebSource[],
    work: (engine: Connection) => Promise<Value>,
  ): Promise<Value | undefined> {
    this.cancel();
    const engine = this.spare ?? new RemoteEngine();
    const loading = { name: sources.map(nameOf).join(", "), fraction: 0 };
    Object.assign(this, { loading, spare: undefined });
    const value = await work(engine).catch(
      (fault) => void (this.loading === loading && this.setFault(asFlameletError(fault))),
    );
    const isWanted = this.loading === loading;
    if (isWanted && value !== undefined && !this.spare) this.spare = engine;
    else engine.dispose();
    if (isWanted) this.cancel();
    return isWanted ? value : undefined;
  }

  /** Reads the open files again with more, as a step of undo. `stateFor` may decline them, by returning no state. */
  async add(
    more: readonly WebSource[],
    stateFor: (state: ViewState, summary: Summary) => ViewState | undefined,
  ): Promise<"declined" | undefined> {
    let isDeclined = false;
    await this.transition(async (state) => ({
      sources: [...this.shownStep.files.sources, ...more],
      baseCount: this.shownStep.files.baseCount,
      stateFor: async (_, summary) => {
        const next = stateFor(state, summary);
        isDeclined = next === undefined;
        return next;
      },
    }));
    return isDeclined ? "declined" : undefined;
  }

  setNotice(notice: string | undefined): void {
    this.notice = notice;
    this.changed();
  }

  /** Takes a step of undo that the engine has to work out. It waits for earlier changes, and later ones wait for it. */
  async transition(plan: (state: ViewState) => Promise<Transition | undefined>): Promise<void> {
    while (this.pending) await this.pending;
    await this.stepThrough(
      plan(this.state).then(async (next) => {
        if (!next) return;
        if ("change" in next) this.push(next.change);
        else await this.load(next, next.stateFor, (step) => this.history.goTo(step));
      }),
    );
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
    this.unchecked = undefined;
    this.shownStep = { files: NO_FILES, state: this.state };
    this.history = new History(this.shownStep);
    this.wake();
  }

  setFault(fault: FlameletError | string | undefined): void {
    this.fault = typeof fault === "string" ? new FlameletError("bad-request", fault) : fault;
    this.changed();
  }

  /** Replaces the whole state. Missing keys get the values that the files open with. */
  set(state: Partial<ViewState>): void {
    const isWaiting = !this.engine || this.incoming !== undefined || this.interrupted !== undefined;
    this.wanted = isWaiting ? state : undefined;
    if (!this.shown || isWaiting) return;
    const whole = completed(state, openingState(this.shown.summary));
    const isSame = !this.unchecked && JSON.stringify(whole) === JSON.stringify(this.state);
    if (!isSame) this.unchecked = whole;
    this.stateChanged();
  }

  /** Changes that name the same run are undone together. */
  update(change: Partial<ViewState>, run?: string): void {
    if (!this.defers(() => this.update(change, run))) this.push(change, run);
  }

  undo(): void {
    if (!this.defers(() => this.undo())) this.goTo(this.history.previous);
  }

  redo(): void {
    if (!this.defers(() => this.redo())) this.goTo(this.history.next);
  }

  /** Resolves once `shown` has caught up with `state`. */
  readonly settle = oneAtATime(async () => {
    if (this.unchecked) await this.checkState(this.unchecked);
    const step = this.history.present;
    if (!this.shown || step === this.shownStep) return;
    const [applied] = await Promise.all([
      this.ask("apply", step.state),
      ...Array.from(this.prefetchers, (prefetch) => prefetch(step.state)),
    ]);
    if (applied) {
      this.shown = renderedState(this.shown.summary, step.state, applied);
      this.shownStep = step;
      this.clearRefusal();
    }
    this.changed();
  });

  /** Undefined if the engine was replaced meanwhile, or if it failed, which this reports. */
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

  /** Only parses the state, which is quick, so that the bars can be laid out while the engine applies it. */
  private async checkState(state: ViewState): Promise<void> {
    const isValid = await this.ask("checkState", state);
    if (this.unchecked === state) this.unchecked = undefined;
    if (isValid) this.history.push({ files: this.shownStep.files, state });
    this.changed();
  }

  private push(change: Partial<ViewState>, run?: string): void {
    const { shown, state: before } = this;
    const state = shown ? this.scopedKeys.applied(shown.summary, before, change) : { ...before, ...change };
    if (JSON.stringify(state) === JSON.stringify(before)) return;
    this.history.push({ files: this.shownStep.files, state }, run);
    this.stateChanged();
  }

  /** The work that is about to replace the state, if there is any. */
  private get pending(): Promise<unknown> | undefined {
    return this.stepping ?? (this.unchecked && this.settle());
  }

  /** If the state is about to be replaced, returns true and runs the action afterwards. */
  private defers(action: () => void): boolean {
    const { pending } = this;
    void pending?.then(action);
    return pending !== undefined;
  }

  private stepThrough(loading: Promise<unknown>): Promise<unknown> {
    const stepping = loading.finally(() => {
      if (this.stepping === stepping) this.stepping = undefined;
    });
    this.stepping = stepping;
    return stepping;
  }

  private goTo(step: Step | undefined): void {
    if (!step) return;
    if (step.files !== this.shownStep.files)
      return void this.stepThrough(
        this.load(
          step.files,
          () => step.state,
          () => this.history.goTo(step),
        ),
      );
    this.history.goTo(step);
    this.stateChanged();
  }

  private stateChanged(): void {
    this.clearRefusal();
    this.changed();
    void this.settle();
  }

  /** The message that a state was refused is out of date once there is another state. */
  private clearRefusal(): void {
    if (this.fault?.code === "bad-request") this.fault = undefined;
  }

  /** If the state does not fit the files, shows them in their default view, with the error. */
  private async showFirst(engine: RemoteEngine, summary: Summary, state: ViewState): Promise<RenderedState> {
    try {
      return renderedState(summary, state, await engine.call("apply", state));
    } catch (fault) {
      if (asFlameletError(fault).code !== "bad-request") throw fault;
      this.fault = asFlameletError(fault);
      const plain = plainState(summary);
      return renderedState(summary, plain, await engine.call("apply", plain));
    }
  }

  /**
   * Reads files in a new worker, which replaces the old one only on success. `record` then returns the step of the
   * history that is shown; without it, a new history starts.
   */
  private async load(opening: Opening, stateFor: StateFor, record?: (step: Step) => Step): Promise<boolean> {
    this.cancel();
    const engine = this.spare ?? new RemoteEngine();
    const incoming = { engine, opening, abort: new AbortController(), isNewDocument: !record };
    const { signal } = incoming.abort;
    this.spare = this.fault = this.notice = undefined;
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
      const state = await stateFor(engine, summary);
      if (!state) {
        engine.dispose();
        return false;
      }
      const shown = await this.showFirst(engine, summary, state);
      signal.throwIfAborted();
      this.engine?.dispose();
      const step = { files: { sources: files, baseCount: opening.baseCount }, state: shown.state };
      if (!record) this.history = new History(step);
      Object.assign(this, { shown, engine, shownStep: record?.(step) ?? step, unchecked: undefined });
      return true;
    } catch (fault) {
      engine.dispose();
      if (!signal.aborted) this.fault = asFlameletError(fault);
      return false;
    } finally {
      if (!signal.aborted) this.incoming = this.loading = undefined;
      if (engine === this.engine && this.wanted) this.set(this.wanted);
      if (engine === this.engine) void this.settle();
      this.changed();
    }
  }

  private async reopen(cause?: FlameletError): Promise<void> {
    const step = this.shownStep;
    this.history.rollBackTo(step);
    const isOpen = await this.load(
      step.files,
      () => step.state,
      () => step,
    );
    if (isOpen && cause)
      this.setFault(new FlameletError(cause.code, `${cause.message} The last view was brought back.`));
  }

  private recover(fault: FlameletError): void {
    if (!this.shown) return;
    this.history.rollBackTo(this.shownStep);
    this.setFault(fault);
    if (!fault.isFatal) return;
    this.engine?.dispose();
    this.engine = undefined;
    // If the last good view is itself what fails, replaying it would never end.
    const hasJustReplayed = performance.now() - this.replayedAt < 2000;
    if (this.incoming || hasJustReplayed) return;
    void this.reopen(fault).then(() => {
      this.replayedAt = performance.now();
    });
  }
}

function nameOf(source: WebSource): string {
  const isNamed = typeof source === "object" && source !== null && "name" in source;
  return String((isNamed ? source.name : placeOf(source as Source)) ?? "data").slice(0, 200);
}
