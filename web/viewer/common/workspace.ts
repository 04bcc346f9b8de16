import type { Progress, Source } from "../../contract/types.ts";
import type { Applied, PaneInfo, Summary, ViewState } from "../../core/types.ts";
import type { Connection } from "../../engine/connection.ts";
import { asFlameletError, FlameletError } from "../../engine/errors.ts";
import { asFileSet, FileSet, type Stored } from "../../engine/file-set.ts";
import type { Answer, Method, Methods } from "../../engine/protocol.ts";
import { RemoteEngine } from "../../engine/remote-engine.ts";
import { titleOfFiles } from "../../share/titles.ts";
import { placeOf } from "../../sources/sources.ts";
import { filesOf, type WebSource } from "../../sources/web-files.ts";
import { openingState, plainState } from "../../state/opening-state.ts";
import { completed, emptyState } from "../../state/view-state.ts";
import { History } from "./history.ts";
import { oneAtATime } from "./one-at-a-time.ts";
import type { Preferences } from "./preferences.ts";
import { ScopedKeys } from "./scoped-keys.ts";
import { detachFromDisk, NO_FILES, type OpenFiles, type Opening, type Step } from "./steps.ts";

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

/** A change of the state; or other files, with a function that works out their state once they are read. */
type Transition = { change: Partial<ViewState> } | (Opening & { stateFor: StateFor });

/** Without a state, the files are not opened after all. */
type StateFor = (engine: Connection, summary: Summary) => ViewState | Promise<ViewState | undefined>;

export interface OpenWishes {
  /** Makes it a step of undo. Otherwise a new history starts. */
  isUndoable?: boolean;
  origin?: object;
}

/** How files that have been read enter the history. It returns the step that is then shown. */
type Recorder = (files: Opening<Stored>, state: ViewState) => Step;

interface Notice {
  text: string;
  /** The files that were open before, to offer back. */
  before?: Step;
}

/** The open files, their engine and the view state with its history. It knows nothing of the DOM. */
export class Workspace {
  shown: RenderedState | undefined;
  loading: Progress | undefined;
  fault: FlameletError | undefined;
  /** Says what became of a drop, or of the files before it. The next step clears it. */
  notice: Notice | undefined;
  preferences: Preferences = {};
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
  private incoming: { engine: RemoteEngine; abort: AbortController; restart?: () => void; slices?: File } | undefined;
  /** Starts a load again that `release` cut short. */
  private interrupted: (() => void) | undefined;
  private spare: RemoteEngine | undefined;
  private replayedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly changed: () => void) {}

  /** The state that was last asked for; `shown` catches up with it. */
  get state(): ViewState {
    return this.history.present.state;
  }

  get files(): OpenFiles {
    return this.shownStep.files;
  }

  /** While `open` reads a large file of lines: records from all through it, for a preview. */
  get slicesOfLoading(): File | undefined {
    return this.incoming?.slices;
  }

  /** False while the history is about to change. */
  get isSteady(): boolean {
    return !this.stepping && !this.unchecked;
  }

  prefer(change: Preferences): void {
    this.preferences = { ...this.preferences, ...change };
    this.changed();
  }

  /** The open files that hold these of the core's inputs. Of a folder or an archive, that may be only some members. */
  async filesAt(inputs: readonly number[]): Promise<Stored[] | undefined> {
    const sets = this.files.sources.map(asFileSet);
    return (await this.ask("partsWith", inputs))?.map(({ source, leftOut }) => {
      const { name, contents } = sets[source] as FileSet;
      return new FileSet(name, contents, leftOut);
    });
  }

  /** Starts a spare worker, or reopens the files that `release` closed. */
  wake(): void {
    if (this.interrupted) this.interrupted();
    else if (this.shown && !this.engine) void this.reopen();
    else if (!this.engine) this.spare ??= new RemoteEngine();
  }

  /** Ends every worker. The files and the state are kept. */
  release(): void {
    const interrupted = this.incoming?.restart;
    this.cancel();
    this.interrupted = interrupted;
    this.engine?.dispose();
    this.spare?.dispose();
    this.engine = this.spare = undefined;
  }

  /** Opens other files. The old ones stay open until then, and for good if reading fails. */
  async open(sources: readonly WebSource[], baseCount = 0, wishes: OpenWishes = {}): Promise<void> {
    if (sources.length === baseCount) return;
    const { order, orientation } = this.state;
    const stateFor = (_: Connection, summary: Summary) => {
      const { wanted = {} } = this;
      this.wanted = undefined;
      return completed(wanted, { ...openingState(summary), ...(!summary.header && { order, orientation }) });
    };
    const record: Recorder = (files, state) => {
      const step = { files: { ...files, document: {}, origin: wishes.origin }, state };
      if (wishes.isUndoable && (this.shown || this.history.previous)) this.leaveFiles(step, "Replaced");
      else this.history = new History<Step>(step);
      return step;
    };
    await this.load({ sources, baseCount }, stateFor, record, () => void this.open(sources, baseCount, wishes));
  }

  private leaveFiles(step: Step, verb: string): void {
    if (this.shown)
      this.notice = { text: `${verb} ${titleOfFiles(this.shown.summary)}.`, before: this.history.present };
    this.history.push(step);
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
      sources: [...this.files.sources, ...more],
      baseCount: this.files.baseCount,
      stateFor: async (_, summary) => {
        const next = stateFor(state, summary);
        isDeclined = next === undefined;
        return next;
      },
    }));
    return isDeclined ? "declined" : undefined;
  }

  setNotice(text: string | undefined): void {
    this.notice = text === undefined ? undefined : { ...this.notice, text };
    this.changed();
  }

  /** Takes a step of undo that the engine has to work out. It waits for earlier changes, and later ones wait for it. */
  async transition(plan: (state: ViewState) => Promise<Transition | undefined>): Promise<void> {
    while (this.pending) await this.pending;
    await this.stepThrough(
      plan(this.state).then(async (next) => {
        if (!next) return;
        if ("change" in next) return this.push(next.change);
        await this.load(next, next.stateFor, (files, state) =>
          this.history.goTo({ files: { ...files, document: this.files.document }, state }),
        );
      }),
    );
  }

  cancel(): void {
    this.incoming?.engine.dispose();
    this.incoming?.abort.abort();
    this.incoming = this.loading = this.interrupted = undefined;
    this.changed();
  }

  close({ isUndoable }: OpenWishes = {}): void {
    const step = { files: NO_FILES, state: this.state };
    this.notice = undefined;
    if (isUndoable && this.shown) this.leaveFiles(step, "Closed");
    else this.history = new History(step);
    this.showNothing(step);
  }

  /** Ends every worker and forgets what was shown. It starts no spare one. */
  shutDown(): void {
    this.release();
    this.shown = this.fault = this.interrupted = this.unchecked = undefined;
  }

  private showNothing(step: Step): void {
    this.shutDown();
    this.shownStep = step;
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
    void this.goTo(() => this.history.previous);
  }

  redo(): void {
    void this.goTo(() => this.history.next);
  }

  /** Goes to a step of the history, which is looked up once earlier changes are done. It may read files again. */
  async goTo(find: () => Step | undefined): Promise<void> {
    while (this.pending) await this.pending;
    const step = find();
    if (!step) return;
    if (step.files !== this.files && step.files !== NO_FILES) {
      await this.stepThrough(
        this.load(
          step.files,
          () => step.state,
          () => this.history.goTo(step),
        ),
      );
      return;
    }
    this.history.goTo(step);
    if (step.files === NO_FILES) this.showNothing(step);
    this.stateChanged();
  }

  /** Resolves once `shown` has caught up with `state`. */
  readonly settle = oneAtATime(async () => {
    if (this.unchecked) await this.checkState(this.unchecked);
    const step = this.history.present;
    const summary = this.shown?.summary;
    if (!summary || step === this.shownStep) return;
    const [applied] = await Promise.all([
      this.ask("apply", step.state),
      ...Array.from(this.prefetchers, (prefetch) => prefetch(step.state)),
    ]);
    // The files may have been closed or replaced while the boxes were on their way.
    if (applied && this.shown?.summary === summary) {
      this.shown = renderedState(summary, step.state, applied);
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
    if (isValid) this.history.push({ files: this.files, state });
    this.changed();
  }

  private push(change: Partial<ViewState>, run?: string): void {
    const { shown, state: before } = this;
    if (!shown) return;
    const state = this.scopedKeys.applied(shown.summary, before, change);
    if (JSON.stringify(state) === JSON.stringify(before)) return;
    this.history.push({ files: this.files, state }, run);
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
      this.changed();
    });
    this.stepping = stepping;
    return stepping;
  }

  private stateChanged(): void {
    this.notice = undefined;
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

  /** Reads files in a new worker, which replaces the old one only on success. */
  private async load(opening: Opening, stateFor: StateFor, record: Recorder, restart?: () => void): Promise<boolean> {
    this.cancel();
    const engine = this.spare ?? new RemoteEngine();
    const incoming = { engine, abort: new AbortController(), restart };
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
      engine.onPreview = (bytes) => {
        Object.assign(incoming, { slices: new File([bytes], files.map(nameOf).join()) });
        this.changed();
      };
      engine.onProgress = (fraction) => onProgress({ name: files.map(nameOf).join(", "), fraction });
      const summary = await engine.call("open", files, opening.baseCount, restart !== undefined);
      const state = await stateFor(engine, summary);
      if (!state) {
        engine.dispose();
        return false;
      }
      const shown = await this.showFirst(engine, summary, state);
      signal.throwIfAborted();
      this.engine?.dispose();
      const shownStep = record({ sources: files, baseCount: opening.baseCount }, shown.state);
      Object.assign(this, { shown, engine, shownStep, unchecked: undefined });
      void detachFromDisk(shownStep.files);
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
