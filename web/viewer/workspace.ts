import { asFlameletError, type FlameletError } from "../engine/errors.ts";
import { openingState } from "../engine/opening-state.ts";
import type { Answer, Method, Methods } from "../engine/protocol.ts";
import { RemoteEngine } from "../engine/remote-engine.ts";
import type { Applied, Scene, Summary } from "../engine/replies.ts";
import { initialState, type ViewState } from "../engine/view-state.ts";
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

export interface Loading {
  readonly name: string;
  readonly fraction: number;
}

/** The open files, their engine and the view state with its history. It knows nothing of the DOM. */
export class Workspace {
  shown: Shown | undefined;
  loading: Loading | undefined;
  fault: string | undefined;
  history = new History(initialState);

  private files: readonly File[] = [];
  private baseCount = 0;
  private engine: RemoteEngine | undefined;
  private incoming: RemoteEngine | undefined;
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
    return this.files.filter((_, index) => names?.includes(this.shown?.summary.files[index] ?? "") ?? true);
  }

  /** Starts a worker ahead of need, or brings back what `release` closed. */
  wake(): void {
    if (this.shown && !this.engine) void this.reopen(this.shown);
    else if (!this.engine) this.spare ??= new RemoteEngine();
  }

  /** Ends every worker. The files and the state are kept. */
  release(): void {
    this.cancel();
    this.engine?.dispose();
    this.spare?.dispose();
    this.engine = this.spare = undefined;
  }

  /**
   * What was open stays open until the new files have been read, and for good if they cannot be. The first
   * `baseCount` of them are compared with the rest.
   */
  async open(files: readonly File[], baseCount = 0): Promise<void> {
    if (files.length === 0) return;
    const { order, orientation } = this.state;
    const state = await this.load(files, baseCount, (summary) => ({
      ...openingState(summary, baseCount),
      order,
      orientation,
    }));
    if (state) this.history = new History(state);
    this.changed();
  }

  cancel(): void {
    this.incoming?.dispose();
    this.incoming = this.loading = undefined;
    this.changed();
  }

  close(): void {
    this.release();
    this.shown = this.fault = undefined;
    this.files = [];
    this.wake();
  }

  setFault(message: string | undefined): void {
    this.fault = message;
    this.changed();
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

  private stateChanged(): void {
    this.changed();
    void this.settle();
  }

  private async load(
    files: readonly File[],
    baseCount: number,
    stateFor: (summary: Summary) => ViewState,
  ): Promise<ViewState | undefined> {
    this.incoming?.dispose();
    const engine = this.spare ?? new RemoteEngine();
    this.spare = this.fault = undefined;
    this.incoming = engine;
    engine.onProgress = (fraction) => {
      this.loading = { name: files.map((file) => file.name).join(", "), fraction };
      this.changed();
    };
    engine.onProgress(0);
    try {
      const summary = await engine.call("open", files, baseCount);
      const state = stateFor(summary);
      this.shown = shownOf(summary, state, await engine.call("apply", state));
      this.engine?.dispose();
      this.engine = engine;
      this.files = files;
      this.baseCount = baseCount;
      return state;
    } catch (fault) {
      engine.dispose();
      if (engine === this.incoming) this.fault = asFlameletError(fault).message;
      return undefined;
    } finally {
      if (engine === this.incoming) this.incoming = this.loading = undefined;
    }
  }

  private async reopen({ state }: Shown, cause?: string): Promise<void> {
    this.history.rollBackTo(state);
    if ((await this.load(this.files, this.baseCount, () => state)) && cause)
      this.fault = `${cause} The last view was brought back.`;
    this.stateChanged();
  }

  private recover(fault: FlameletError): void {
    if (!this.shown) return;
    this.history.rollBackTo(this.shown.state);
    this.setFault(fault.message);
    if (!fault.isFatal) return;
    this.engine?.dispose();
    this.engine = undefined;
    // If the last good view is itself what fails, replaying it would never end.
    const hasJustReplayed = performance.now() - this.replayedAt < 2000;
    if (this.incoming || hasJustReplayed) return;
    void this.reopen(this.shown, fault.message).then(() => {
      this.replayedAt = performance.now();
    });
  }
}
